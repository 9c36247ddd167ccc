#include "models/accelerators/keccak/datapaths/keccak_datapath.h"

#include <array>
#include <bit>
#include <span>
#include <stdexcept>

namespace ringvp::models {
namespace {

constexpr unsigned kRounds = 24;
using State = std::array<std::uint64_t, 25>;  // lane (x, y) is at x + 5y
using Parity = std::array<std::uint64_t, 5>;

// Algorithms 5 and 6 of FIPS 202.
constexpr auto kRoundConstants = [] {
  std::array<std::uint64_t, kRounds> constants{};
  unsigned lfsr = 1;
  for (std::uint64_t& constant : constants) {
    for (unsigned j = 0; j < 7; ++j) {
      constant |= std::uint64_t{lfsr & 1} << ((1U << j) - 1);
      lfsr = (lfsr << 1) ^ (lfsr >> 7) * 0x171;
    }
  }
  return constants;
}();

// Where pi takes each lane, and how far rho turns it on the way (algorithms 2 and 3).
struct Move {
  unsigned to = 0;
  int rotation = 0;
};
constexpr auto kMoves = [] {
  std::array<Move, 25> moves{};
  for (unsigned t = 0, x = 1, y = 0; t < 24; ++t) {
    const unsigned next_y = (2 * x + 3 * y) % 5;
    moves[x + 5 * y] = {y + 5 * next_y, static_cast<int>((t + 1) * (t + 2) / 2 % 64)};
    x = std::exchange(y, next_y);
  }
  return moves;
}();

struct RoundNets {
  Parity parity;  // of each column
  State theta;
  State result;
};

RoundNets round_of(const State& state, unsigned round) {
  RoundNets nets;
#pragma GCC unroll 5
  for (unsigned x = 0; x < 5; ++x) {
    nets.parity[x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
  }
  State moved;
#pragma GCC unroll 5
  for (unsigned x = 0; x < 5; ++x) {
    const std::uint64_t effect = nets.parity[(x + 4) % 5] ^ std::rotl(nets.parity[(x + 1) % 5], 1);
#pragma GCC unroll 5
    for (unsigned row = 0; row < 25; row += 5) {
      const unsigned i = row + x;
      nets.theta[i] = state[i] ^ effect;
      moved[kMoves[i].to] = std::rotl(nets.theta[i], kMoves[i].rotation);
    }
  }
#pragma GCC unroll 5
  for (unsigned x = 0; x < 5; ++x) {
    const unsigned next = (x + 1) % 5;
    const unsigned second = (x + 2) % 5;
#pragma GCC unroll 5
    for (unsigned row = 0; row < 25; row += 5) {
      nets.result[row + x] = moved[row + x] ^ (~moved[row + next] & moved[row + second]);
    }
  }
  nets.result[0] ^= kRoundConstants[round];
  return nets;
}

enum KeccakSignal { kRound, kState, kParity, kTheta, kResult };

Declaration declare(unsigned rounds) {
  return {.name = "keccak_core",
          .parameters = {{"ROUNDS", rounds}},
          .signals = {{"round", 5},
                      {"state", 64, traces::SignalKind::flop, 25},
                      {"parity", 64, traces::SignalKind::logic, 5 * rounds},
                      {"theta", 64, traces::SignalKind::logic, 25 * rounds},
                      {"result", 64, traces::SignalKind::logic, 25 * rounds}},
          .memory_ports = 0};
}

// The rounds' logic hangs on the state, so it also switches while words are absorbed.
class KeccakCore final : public KeccakDatapath {
 public:
  explicit KeccakCore(unsigned rounds) : KeccakDatapath(declare(rounds)), rounds_(rounds) {}

  Cycles start(const KeccakOperation& operation) override {
    operation_ = operation;
    round_ = 0;
    return operation.command == Command::permute ? kRounds / rounds_ : 1;
  }

  void forget() override { state_ = {}; }

  [[nodiscard]] std::uint32_t word(unsigned index) const override {
    return static_cast<std::uint32_t>(state_[index / 2] >> (index % 2 * 32));
  }

 private:
  using Command = KeccakOperation::Command;

  std::size_t simulate(std::size_t most) override {
    for (std::size_t cycle = 0; cycle < most; ++cycle) {
      probe().column(kRound)[cycle] = round_;
      record(kState, cycle, state_);
      State permuted = state_;
      for (unsigned i = 0; i < rounds_; ++i) {
        const RoundNets nets = round_of(permuted, round_ + i);
        record(kParity, cycle * rounds_ + i, nets.parity);
        record(kTheta, cycle * rounds_ + i, nets.theta);
        record(kResult, cycle * rounds_ + i, nets.result);
        permuted = nets.result;
      }
      clock(permuted);
    }
    return most;
  }

  void clock(const State& permuted) {
    switch (operation_.command) {
      case Command::clear:
        state_ = {};
        break;
      case Command::absorb:
        mix_in(operation_.value);
        break;
      case Command::replace:
        mix_in(operation_.value ^ word(operation_.word));
        break;
      case Command::permute:
        state_ = permuted;
        round_ = (round_ + rounds_) % kRounds;
        break;
    }
  }

  void mix_in(std::uint32_t value) {
    state_[operation_.word / 2] ^= std::uint64_t{value} << (operation_.word % 2 * 32);
  }

  void record(KeccakSignal signal, std::size_t group, std::span<const std::uint64_t> lanes) {
    std::array<std::uint16_t*, 4> planes{};
    for (unsigned plane = 0; plane < planes.size(); ++plane) {
      planes[plane] = probe().column(signal, plane) + group * lanes.size();
    }
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      planes[0][i] = lanes[i];
      planes[1][i] = lanes[i] >> 16;
      planes[2][i] = lanes[i] >> 32;
      planes[3][i] = lanes[i] >> 48;
    }
  }

  unsigned rounds_;
  KeccakOperation operation_{};
  State state_{};
  unsigned round_ = 0;
};

}  // namespace

std::unique_ptr<KeccakDatapath> make_keccak(unsigned rounds_per_cycle) {
  if (rounds_per_cycle != 1 && rounds_per_cycle != 2) {
    throw std::invalid_argument("Keccak does one or two rounds a cycle");
  }
  return std::make_unique<KeccakCore>(rounds_per_cycle);
}

}  // namespace ringvp::models
