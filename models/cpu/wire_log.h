#pragma once

#include <array>
#include <cstring>

#include "models/cpu/block.h"
#include "traces/probe.h"
#include "traces/toggles.h"

namespace ringvp::models {

// The values that translated code puts on one wire. Storing a value takes it one instruction, and
// vector code counts the toggles afterwards in a fraction of one.
class WireLog {
 public:
  // No wire takes two values in a cycle, so a run of this many cycles fits, with a block to spare.
  static constexpr std::int64_t kCycles = 4096;

  // The first value goes here.
  std::uint8_t* first() { return reinterpret_cast<std::uint8_t*>(&halves_[kFirst]); }
  void open(const CountedWire& wire) { std::memcpy(&halves_[kFirst - 2], &wire.value, 4); }
  // `bytes` of values were written.
  void close(CountedWire& wire, std::size_t bytes) {
    if (bytes == 0) return;
    wire.toggles += traces::count_toggles(&halves_[kFirst], bytes / 2, 2);
    std::memcpy(&wire.value, &halves_[kFirst + bytes / 2 - 2], 4);
  }

 private:
  static constexpr std::size_t kFirst = 32;
  static constexpr std::size_t kHalves =
      kFirst + 2 * (kCycles + kLongestBlock) + traces::Column::kSlack;
  alignas(64) std::array<std::uint16_t, kHalves> halves_;
};

}  // namespace ringvp::models
