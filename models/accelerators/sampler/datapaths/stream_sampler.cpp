#include <bit>

#include "models/accelerators/sampler/datapaths/samplers.h"

namespace ringvp::models {
namespace {

constexpr unsigned kStreamBytes = 192;
constexpr unsigned kCandidateBits = 12;
constexpr unsigned kDrawBits = 6;  // the coins of one sample, or half a candidate

enum StreamSignal { kPosition, kDraw, kCount, kWrite, kAddress, kData, kWrites };

Declaration declare(Ring ring, unsigned lanes) {
  const unsigned draws = std::max(2U, lanes);
  const unsigned count_bits = std::bit_width(ring.n);
  return {.name = "stream_sampler",
          .parameters = {{"N", ring.n}, {"Q", ring.q}, {"LANES", lanes}},
          .signals = {{"position", 11},
                      {"draw", kDrawBits, traces::SignalKind::flop, draws},
                      {"count", count_bits},
                      {"write", 1, traces::SignalKind::logic, lanes},
                      {"address", count_bits, traces::SignalKind::memory_pins},
                      {"data", kCandidateBits, traces::SignalKind::memory_pins, lanes},
                      {"writes", kCandidateBits, traces::SignalKind::writes}},
          .memory_ports = lanes};
}

// Algorithms 7 and 8 of FIPS 203. Each cycle reads the next piece of the stream, and writes what
// the piece before gave: `lanes` binomial samples, or one candidate if it is below q.
class StreamSampler final : public SamplerDatapath {
 public:
  explicit StreamSampler(const SamplerConfig& config)
      : SamplerDatapath(declare(config.ring, config.lanes)),
        ring_(config.ring),
        lanes_(config.lanes),
        draws_(std::max(2U, lanes_)) {}

  Cycles start(const Sampling& operation) override {
    const std::size_t length = std::min<std::size_t>(operation.stream.size(), kStreamBytes);
    stream_.fill(0);
    std::copy_n(operation.stream.begin(), length, stream_.begin());
    target_ = operation.target;
    eta_ = operation.eta;
    uniform_ = operation.command == Sampling::Command::stream_uniform;
    fill_ = uniform_ ? operation.fill : 0;
    position_ = 0;
    pieces_ = uniform_ ? candidates_taken(8 * length / kCandidateBits) : ring_.n / lanes_;
    return pieces_ + 1;
  }

  [[nodiscard]] unsigned fill() const override { return fill_; }

 private:
  [[nodiscard]] unsigned bits_at(unsigned first, unsigned bits) const {
    if (first / 8 >= kStreamBytes) return 0;
    const std::uint8_t* bytes = &stream_[first / 8];
    return (bytes[0] | bytes[1] << 8 | bytes[2] << 16) >> first % 8 & ((1U << bits) - 1);
  }

  [[nodiscard]] unsigned candidates_taken(unsigned available) const {
    unsigned taken = 0;
    for (unsigned fill = fill_; taken < available && fill < ring_.n; ++taken) {
      fill += bits_at(taken * kCandidateBits, kCandidateBits) < ring_.q;
    }
    return taken;
  }

  [[nodiscard]] unsigned data_of(unsigned lane) const {
    if (uniform_) return draws_[0] | draws_[1] << kDrawBits;
    const unsigned mask = (1U << eta_) - 1;
    const int value =
        std::popcount(draws_[lane] & mask) - std::popcount(draws_[lane] >> eta_ & mask);
    return value < 0 ? value + ring_.q : value;
  }

  std::size_t simulate(std::size_t most) override {
    std::array<std::uint16_t*, kWrites + 1> out{};
    for (std::size_t signal = 0; signal < out.size(); ++signal)
      out[signal] = probe().column(signal);
    const unsigned draw_bits = uniform_ ? kDrawBits : 2 * eta_;
    const unsigned used_draws = uniform_ ? 2 : lanes_;
    const unsigned piece_bits = draw_bits * used_draws;

    for (std::size_t cycle = 0; cycle < most; ++cycle, ++position_) {
      out[kPosition][cycle] = position_;
      out[kCount][cycle] = count_;
      out[kAddress][cycle] = count_ / lanes_;
      unsigned writes = 0;
      for (unsigned lane = 0; lane < lanes_; ++lane) {
        const unsigned data = data_of(lane);
        const bool chosen = !uniform_ || (data < ring_.q && count_ % lanes_ == lane);
        const bool write = position_ != 0 && chosen;
        out[kWrite][cycle * lanes_ + lane] = write;
        out[kData][cycle * lanes_ + lane] = data;
        if (write) target_[fill_ + writes++] = data;
      }
      count_ = fill_ += writes;
      out[kWrites][cycle] = writes;

      const bool reading = position_ < pieces_;
      std::ranges::copy(draws_, out[kDraw] + cycle * draws_.size());
      for (unsigned i = 0; reading && i < used_draws; ++i) {
        draws_[i] = bits_at(position_ * piece_bits + i * draw_bits, draw_bits);
      }
    }
    return most;
  }

  Ring ring_;
  unsigned lanes_;
  std::vector<unsigned> draws_;
  std::array<std::uint8_t, kStreamBytes + 2> stream_{};  // padded for bits_at
  Polynomial target_;
  unsigned eta_ = 2;
  bool uniform_ = false;
  unsigned pieces_ = 0;
  unsigned position_ = 0;
  unsigned count_ = 0;  // the register, which takes the operation's fill in its first cycle
  unsigned fill_ = 0;
};

}  // namespace

std::unique_ptr<SamplerDatapath> make_stream_sampler(const SamplerConfig& config) {
  return std::make_unique<StreamSampler>(config);
}

}  // namespace ringvp::models
