#include "models/accelerators/sampler/datapaths/shapers.h"

#include <bit>
#include <stdexcept>

namespace ringvp::models {
namespace {

unsigned width_of(std::size_t value) { return std::bit_width(value); }

// A binary search of the cumulative table, one step in each stage.
class CdtShaper final : public Shaper {
 public:
  CdtShaper(std::vector<std::uint32_t> tails, unsigned lanes, Declaration& declaration)
      : Shaper({kRandomBits, width_of(tails.size()), static_cast<unsigned>(tails.size())}),
        lanes_(lanes),
        first_signal_(declaration.signals.size()),
        tails_(std::move(tails)),
        stages_(shape().stages * lanes) {
    const unsigned steps = shape().stages;
    declaration.name = "cdt_sampler";
    declaration.parameters["ENTRIES"] = tails_.size();
    declaration.signals.push_back({"draw", 33, traces::SignalKind::flop, steps * lanes});
    declaration.signals.push_back({"found", steps, traces::SignalKind::flop, steps * lanes});
    tails_.resize(std::size_t{1} << steps);
  }

  void simulate(traces::Probe& probe, std::size_t cycles, RandomWords random, bool enabled,
                std::uint16_t* shaped) override {
    const traces::Column draw = probe.values(first_signal_);
    std::uint16_t* found = probe.column(first_signal_ + 1);
    const unsigned steps = shape().stages;
    for (std::size_t cycle = 0, copy = 0; cycle < cycles; ++cycle) {
      Stage* stage = stages_.data();
      for (std::size_t i = cycle * lanes_; i < (cycle + 1) * lanes_; ++i) {
        Stage input{*random[i] >> (kRandomBits - 33), 0};
        for (unsigned jump = 1U << (steps - 1); jump != 0; jump /= 2, ++stage, ++copy) {
          const Stage held = *stage;
          if (enabled) *stage = input;
          draw.set_words<3>(copy, &held.draw);
          found[copy] = held.found;
          // The carry is set with the probability of a magnitude of at least found + jump.
          const unsigned carry = ((held.draw >> 1) + tails_[held.found + jump - 1]) >> 32;
          input = {held.draw, held.found + carry * jump};
        }
        shaped[i] = 2 * input.found + (input.draw & 1);
      }
    }
  }

 private:
  // A whole state of the LFSR, so that neighbours share no bit. The last 33 bits are used.
  static constexpr unsigned kRandomBits = 40;

  struct Stage {
    std::uint64_t draw = 0;  // 32 bits to compare, above the sign
    unsigned found = 0;      // the magnitude's bits so far
  };

  unsigned lanes_;
  std::size_t first_signal_;
  std::vector<std::uint32_t> tails_;
  std::vector<Stage> stages_;
};

// Counts the ones in two groups of k coins, then subtracts.
class BinomialShaper final : public Shaper {
 public:
  BinomialShaper(unsigned k, unsigned lanes, Declaration& declaration)
      : Shaper({2 * k, 2, k}),
        lanes_(lanes),
        words_((2 * k + 63) / 64),
        first_signal_(declaration.signals.size()),
        draws_(lanes * words_),
        counts_(lanes) {
    declaration.name = "binomial_sampler";
    declaration.parameters["K"] = k;
    declaration.signals.push_back({"draw", 2 * k, traces::SignalKind::flop, lanes});
    declaration.signals.push_back({"plus", width_of(k), traces::SignalKind::flop, lanes});
    declaration.signals.push_back({"minus", width_of(k), traces::SignalKind::flop, lanes});
  }

  void simulate(traces::Probe& probe, std::size_t cycles, RandomWords random, bool enabled,
                std::uint16_t* shaped) override {
    const traces::Column draw = probe.values(first_signal_);
    draw.set_rows(lanes_, draws_.data(), words_);
    if (enabled) {
      (draw + lanes_).set_rows((cycles - 1) * lanes_, random[0], random.stride);
    } else {
      repeat_first_cycle(probe, cycles);
    }
    std::uint16_t* plus = probe.column(first_signal_ + 1);
    std::uint16_t* minus = probe.column(first_signal_ + 2);
    for (std::size_t i = 0; i < cycles * lanes_; ++i) {
      Counts& counts = counts_[i & (lanes_ - 1)];
      plus[i] = counts.plus;
      minus[i] = counts.minus;
      shaped[i] = 2 * std::abs(counts.plus - counts.minus) + (counts.plus < counts.minus);
      if (enabled) counts = count(i < lanes_ ? &draws_[i * words_] : random[i - lanes_]);
    }
    for (unsigned lane = 0; enabled && lane < lanes_; ++lane) {
      std::copy_n(random[(cycles - 1) * lanes_ + lane], words_, &draws_[lane * words_]);
    }
  }

 private:
  struct Counts {
    int plus = 0;
    int minus = 0;
  };

  static int ones(const std::uint64_t* words, unsigned bits) {
    int sum = 0;
    for (; bits > 64; bits -= 64) sum += std::popcount(*words++);
    return sum + std::popcount(low_bits(*words, bits));
  }
  [[nodiscard]] Counts count(const std::uint64_t* coins) const {
    const int plus = ones(coins, shape().largest);
    return {plus, ones(coins, shape().random_bits) - plus};
  }
  void repeat_first_cycle(traces::Probe& probe, std::size_t cycles) const {
    for (unsigned plane = 0; plane < probe.signals()[first_signal_].planes(); ++plane) {
      std::uint16_t* draw = probe.column(first_signal_, plane);
      for (std::size_t i = lanes_; i < cycles * lanes_; ++i) draw[i] = draw[i & (lanes_ - 1)];
    }
  }

  unsigned lanes_;
  unsigned words_;
  std::size_t first_signal_;
  std::vector<std::uint64_t> draws_;
  std::vector<Counts> counts_;
};

// Compares a 10-bit address with the ends of all ranges at once. The table is symmetric, so the
// address's lowest bit is the sign.
class TableShaper final : public Shaper {
 public:
  TableShaper(const std::vector<std::uint32_t>& tails, unsigned lanes, Declaration& declaration)
      : Shaper({kAddressBits, 1, static_cast<unsigned>(tails.size())}),
        signal_(declaration.signals.size()),
        draws_(lanes) {
    declaration.name = "table_sampler";
    declaration.parameters["ENTRIES"] = tails.size();
    declaration.signals.push_back({"draw", kAddressBits, traces::SignalKind::flop, lanes});
    unsigned magnitude = 0;
    for (unsigned address = 0; address < table_.size(); ++address) {
      while (magnitude < tails.size() && address / 2 + (tails[magnitude] >> 23) >= 512) ++magnitude;
      table_[address] = 2 * magnitude + address % 2;
    }
  }

  void simulate(traces::Probe& probe, std::size_t cycles, RandomWords random, bool enabled,
                std::uint16_t* shaped) override {
    std::uint16_t* column = probe.column(signal_);
    const std::size_t lanes = draws_.size();
    for (std::size_t i = 0; i < cycles * lanes; ++i) {
      std::uint16_t& draw = draws_[i & (lanes - 1)];
      column[i] = draw;
      shaped[i] = table_[draw];
      if (enabled) draw = low_bits(*random[i], kAddressBits);
    }
  }

 private:
  static constexpr unsigned kAddressBits = 10;

  std::size_t signal_;
  std::vector<std::uint16_t> draws_;
  std::array<std::uint16_t, 1 << kAddressBits> table_{};
};

class BinaryShaper final : public Shaper {
 public:
  BinaryShaper(unsigned lanes, Declaration& declaration) : Shaper({1, 0, 1}), lanes_(lanes) {
    declaration.name = "binary_sampler";
  }

  void simulate(traces::Probe& /*probe*/, std::size_t cycles, RandomWords random, bool /*enabled*/,
                std::uint16_t* shaped) override {
    for (std::size_t i = 0; i < cycles * lanes_; ++i) shaped[i] = 2 * (*random[i] & 1);
  }

 private:
  unsigned lanes_;
};

}  // namespace

std::unique_ptr<Shaper> make_shaper(const Noise& noise, unsigned lanes, Declaration& declaration) {
  switch (noise.kind) {
    case NoiseKind::cdt:
      return std::make_unique<CdtShaper>(magnitude_tails(noise), lanes, declaration);
    case NoiseKind::binomial:
      return std::make_unique<BinomialShaper>(binomial_k(noise.sigma), lanes, declaration);
    case NoiseKind::table:
      return std::make_unique<TableShaper>(magnitude_tails(noise), lanes, declaration);
    case NoiseKind::binary:
      return std::make_unique<BinaryShaper>(lanes, declaration);
    default:
      throw std::invalid_argument("the rejection and Devroye samplers exist only in firmware");
  }
}

}  // namespace ringvp::models
