#pragma once

#include <algorithm>
#include <cstdint>

#include "models/cpu/instruction.h"

// The cycle costs of lowRISC's Ibex with two stages.
namespace ringvp::models::timing {

inline constexpr unsigned kAccess = 2;
inline constexpr unsigned kTakenBranchExtra = 2;
inline constexpr unsigned kDivisionByZero = 2;
inline constexpr unsigned kFlushExtra = 2;  // after a write that may enable an interrupt
inline constexpr unsigned kException = 3;
inline constexpr unsigned kInterrupt = 2;

struct ClassCycles {
  TimingClass of;
  unsigned cycles;
  unsigned with_single_cycle_multiplier = cycles;
};

// These hold with memory that has no wait states, and for a branch that is not taken. Ibex has no
// atomic instructions, so they cost what their loads and stores do.
inline constexpr auto kClassCycles = std::to_array<ClassCycles>({
    {TimingClass::single, 1},
    {TimingClass::rotate, 2},
    {TimingClass::multiply, 3, 1},
    {TimingClass::multiply_high, 4, 2},
    {TimingClass::divide, 37},
    {TimingClass::memory, kAccess},
    {TimingClass::update, 2 * kAccess},
    {TimingClass::jump, 2},
    {TimingClass::trap_return, 3},
    {TimingClass::sleep, 5},
});

inline constexpr auto kCyclesByOp = [] {
  std::array<std::array<std::uint8_t, 2>, kInstructions.size()> cycles{};
  for (std::size_t i = 0; i < cycles.size(); ++i) {
    const auto* row = std::ranges::find(kClassCycles, kInstructions[i].timing, &ClassCycles::of);
    cycles[i][0] = row->cycles;
    cycles[i][1] = row->with_single_cycle_multiplier;
  }
  return cycles;
}();

constexpr unsigned cycles(Op op, CpuVariant variant = {}) {
  return kCyclesByOp[static_cast<std::size_t>(op)][variant.single_cycle_multiplier ? 1 : 0];
}

// The wire `multiplicand_ones` counts in so many of a multiplication's last cycles.
constexpr unsigned multiplicand_cycles(Op op, CpuVariant variant) {
  return cycles(op, variant) - (variant.single_cycle_multiplier ? 0 : 1);
}

}  // namespace ringvp::models::timing
