#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "models/cpu/instruction.h"
#include "traces/probe.h"

// What is counted of the CPU. The probes' signals, and all that the engines hand over to them,
// come from the two tables here.
namespace ringvp::models {

enum class CpuProbe : std::uint8_t { core, ram, flash };

enum class Wire : std::uint8_t {
  pc,
  instruction,  // as it is in memory
  compressed,   // one for each instruction of 16 bits
  decoded,      // the 32-bit instruction in the decoder, even one that a taken branch drops
  selects,      // its two fields that name source registers
  // The register file's read ports follow their fields of `decoded`, used or not. The first is
  // also the ALU's first operand.
  port_a,
  port_b,
  operand_b,  // the ALU's second operand
  factor_b,   // the low half of `port_b`, which the multiplier follows whatever the instruction
  partial_products,   // The single-cycle multiplier follows both ports whole.
  multiplicand_ones,  // in the cycles that `timing::multiplicand_cycles` gives
  result,
  overwritten_register,
  memory_data,
  // A load from flash also moves these two, which reach both memories.
  ram_address,
  ram_data,
  overwritten_word,
  ram_reads,
  ram_writes,
  flash_reads,
};

struct WireSpec {
  Wire wire;
  const char* name;
  CpuProbe probe;
  traces::SignalKind kind;
  unsigned width = 32;
};

inline constexpr auto kWires = [] {
  using enum CpuProbe;
  using enum traces::SignalKind;
  return std::to_array<WireSpec>({
      {Wire::pc, "pc", core, flop},
      {Wire::instruction, "instruction", core, flop},
      {Wire::compressed, "compressed", core, events, 1},
      {Wire::decoded, "decoded", core, flop},
      {Wire::selects, "selects", core, logic, 10},
      {Wire::port_a, "port_a", core, logic},
      {Wire::port_b, "port_b", core, logic},
      {Wire::operand_b, "operand_b", core, logic},
      {Wire::factor_b, "factor_b", core, logic, 16},
      {Wire::partial_products, "partial_products", core, events, 11},
      {Wire::multiplicand_ones, "multiplicand_ones", core, events},
      {Wire::result, "result", core, flop},
      {Wire::overwritten_register, "overwritten_register", core, events},
      {Wire::memory_data, "memory_data", core, logic},
      {Wire::ram_address, "address", ram, memory_pins},
      {Wire::ram_data, "data", ram, memory_pins},
      {Wire::overwritten_word, "overwritten_word", ram, overwritten_bits},
      {Wire::ram_reads, "reads", ram, reads},
      {Wire::ram_writes, "writes", ram, writes},
      {Wire::flash_reads, "reads", flash, reads},
  });
}();

constexpr std::uint32_t low_half(std::uint32_t word) { return word & 0xffff; }

// Counts the products of a bit of `a` and a bit of `b` that change with the two factors.
constexpr unsigned partial_product_toggles(std::uint32_t old_a, std::uint32_t old_b,
                                           std::uint32_t a, std::uint32_t b) {
  using std::popcount;
  return popcount(old_a) * popcount(old_b) + popcount(a) * popcount(b) -
         2 * popcount(old_a & a) * popcount(old_b & b);
}

// Instructions of one class spend alike, apart from what their wires do.
enum class EnergyClass : std::uint8_t {
  load,
  store,
  branch,
  taken_branch,  // This adds to `branch`.
  jump,
  multiply,
  multiply_high,
  divide,
  shift,
  rotate,
  two_registers,  // Any other arithmetic on them.
  plain,          // It has no phases.
};

constexpr EnergyClass energy_class_of(Op op) {
  const InstructionSpec& spec = spec_of(op);
  switch (spec.timing) {
    case TimingClass::rotate:
      return EnergyClass::rotate;
    case TimingClass::memory:
    case TimingClass::update:  // Its store follows.
      return is_store(op) ? EnergyClass::store : EnergyClass::load;
    case TimingClass::jump:
      return EnergyClass::jump;
    case TimingClass::multiply:
      return EnergyClass::multiply;
    case TimingClass::multiply_high:
      return EnergyClass::multiply_high;
    case TimingClass::divide:
      return EnergyClass::divide;
    default:
      break;
  }
  if (spec.effect == Effect::branch) return EnergyClass::branch;
  // Ibex makes a single bit's mask with its shifter.
  const bool shifts = spec.format == Format::shift || spec.extension == Extension::zbs ||
                      op == Op::sll || op == Op::srl || op == Op::sra;
  if (shifts) return EnergyClass::shift;
  return spec.format == Format::registers ? EnergyClass::two_registers : EnergyClass::plain;
}

// Some cycles of each instruction of a class, counted from its first.
struct Phase {
  const char* name;
  EnergyClass of;
  unsigned first;
  unsigned cycles = 1;
  unsigned saved_by_single_cycle_multiplier = 0;

  [[nodiscard]] constexpr unsigned cycles_in(CpuVariant variant) const {
    return cycles - (variant.single_cycle_multiplier ? saved_by_single_cycle_multiplier : 0);
  }
};

inline constexpr auto kPhases = [] {
  using enum EnergyClass;
  return std::to_array<Phase>({
      {"load_request", load, 0},
      {"load_answer", load, 1},
      {"store_request", store, 0},
      {"store_answer", store, 1},
      {"branch_compare", branch, 0},
      {"branch_target", taken_branch, 1},
      {"branch_refill", taken_branch, 2},
      {"jump_target", jump, 0},
      {"jump_link", jump, 1},
      {"multiply_first", multiply, 0},
      {"multiply_second", multiply, 1, 1, 1},
      {"multiply_third", multiply, 2, 1, 1},
      {"multiply_high_first", multiply_high, 0},
      {"multiply_high_rest", multiply_high, 1, 3, 2},
      {"divide_start", divide, 0, 4},
      {"divide_step", divide, 4, 33},
      {"shift", shift, 0},
      {"two_registers", two_registers, 0},
      {"rotate_first", rotate, 0},
      {"rotate_second", rotate, 1},
  });
}();

template <typename Enum>
constexpr std::size_t index_of(Enum value) {
  return static_cast<std::size_t>(value);
}

// Counts those of the first `end` wires that belong to a probe.
constexpr std::size_t count_wires(CpuProbe probe, std::size_t end = kWires.size()) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < end; ++i) count += kWires[i].probe == probe ? 1 : 0;
  return count;
}

// The core's phases follow its wires.
inline constexpr std::size_t kFirstPhase = count_wires(CpuProbe::core);

inline std::vector<traces::Signal> cpu_signals(CpuProbe probe) {
  std::vector<traces::Signal> signals;
  for (const WireSpec& wire : kWires) {
    if (wire.probe == probe) signals.push_back({wire.name, wire.width, wire.kind});
  }
  if (probe != CpuProbe::core) return signals;
  for (const Phase& phase : kPhases) signals.push_back({phase.name, 1, traces::SignalKind::events});
  return signals;
}

// A wire as a type, so that all that the table says of it is a constant.
template <Wire kWire>
struct WireTag {
  static constexpr WireSpec spec = kWires[index_of(kWire)];
  static constexpr std::size_t signal = count_wires(spec.probe, index_of(kWire));  // in its probe
  static_assert(spec.wire == kWire, "each Wire has one row, at its own index");
};

// A fast path starts from these values, and hands back those it ends with and what it counted.
template <Wire kWire>
std::uint32_t value_of(const traces::Probe& probe) {
  return probe.value(WireTag<kWire>::signal);
}
template <Wire kWire>
void skip(traces::Probe& probe, std::uint32_t value, std::uint64_t amount) {
  probe.skip_to(WireTag<kWire>::signal, value, amount);
}

}  // namespace ringvp::models
