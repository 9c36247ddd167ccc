#include "models/cpu/wire_log.h"

#include "models/cpu/log_toggles.h"

namespace ringvp::models {
namespace {

template <typename Entry>
HalfToggles toggles_of(const Entry* first, const Entry* end) {
  constexpr std::size_t kWords = sizeof(Entry) / 4;
  return count_half_toggles(reinterpret_cast<const std::uint32_t*>(first), (end - first) * kWords,
                            kWords);
}

}  // namespace

WireLog::Cursors WireLog::start(const traces::Probe& core, const traces::Probe& ram) {
  static_assert(sizeof(Note) == sizeof(Operands) && offsetof(WireLog, notes_) == kNoteDistance);
  operands_[kMargin - 1] = {value_of<Wire::port_a>(core), value_of<Wire::port_b>(core),
                            value_of<Wire::operand_b>(core), value_of<Wire::result>(core)};
  accesses_[kMargin - 1] = {value_of<Wire::ram_address>(ram), value_of<Wire::ram_data>(ram)};
  return {&operands_[kMargin], &accesses_[kMargin]};
}

void WireLog::hand_over(const Cursors& end, CpuVariant variant, traces::Probe& core,
                        traces::Probe& ram) {
  if (variant.single_cycle_multiplier) {
    skip<Wire::partial_products>(
        core, 0,
        count_product_toggles(&operands_[kMargin].port_a, end.operands - &operands_[kMargin]));
  }
  HalfToggles halves = toggles_of(&operands_[kMargin], end.operands);
  const auto word = [&](std::size_t index) { return halves[2 * index] + halves[2 * index + 1]; };
  const Operands& last = end.operands[-1];
  skip<Wire::port_a>(core, last.port_a, word(0));
  skip<Wire::port_b>(core, last.port_b, word(1));
  skip<Wire::factor_b>(core, low_half(last.port_b), halves[2]);
  skip<Wire::operand_b>(core, last.operand_b, word(2));
  skip<Wire::result>(core, last.result, word(3));
  const auto tally = [&](std::uint64_t unit) {
    return static_cast<std::uint16_t>(end.tallies / unit);
  };
  skip<Wire::overwritten_register>(core, 0, tally(kOverwrittenInRegister));
  skip<Wire::multiplicand_ones>(core, 0, tally(kMultiplicandOne));
  skip<Wire::overwritten_word>(ram, 0, tally(kOverwrittenInRam));

  if (end.access == &accesses_[kMargin]) return;
  halves = toggles_of(&accesses_[kMargin], end.access);
  const auto [address, data] = end.access[-1];
  skip<Wire::ram_address>(ram, address, word(0) + word(2));
  skip<Wire::ram_data>(ram, data, word(1) + word(3));
  skip<Wire::memory_data>(core, data, word(1) + word(3));
}

}  // namespace ringvp::models
