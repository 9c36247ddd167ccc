#include "platform/design/technology/memory_cost.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ringvp::platform {
namespace {

constexpr double kMultiplexerGe = 2;  // two inputs, one bit
constexpr unsigned kTypicalKib = 32;  // of a microcontroller's RAM

double rounded_up(double amount, double unit) { return std::ceil(amount / unit); }

// A tree of multiplexers picks one of the banks.
double tree_ge(Memory memory, double banks) { return (banks - 1) * memory.bits * kMultiplexerGe; }

// Each word has a gated clock, and is a bank. An access is charged one path through the
// multiplexers, and a write one word's clock with half its bits toggling.
MemoryCost flops_cost(const Technology& technology, Memory memory) {
  const auto& cells = technology.cells;
  const double bits = static_cast<double>(memory.words) * memory.bits;
  const double area_ge =
      memory.copies * ((bits + memory.words) * cells.flop_ge + tree_ge(memory, memory.words));
  const double path_pj =
      memory.bits * std::log2(memory.words) * kMultiplexerGe * cells.gate_toggle_pj;
  return {.read_pj = path_pj,
          .write_pj = path_pj + memory.bits * (cells.flop_clock_pj + cells.flop_toggle_pj / 2),
          .pin_toggle_pj = cells.gate_toggle_pj,
          .clock_pj = memory.copies * bits * cells.flop_clock_pj,
          .area_ge = area_ge,
          .leakage_uw = area_ge * cells.gate_leakage_nw / 1000};
}

// The exponents pass through two published macros, of 256 x 16 and 1024 x 32 bits. No macro is
// much shallower than those, so a bank of a few words pays for more than it uses.
MemoryCost formula_cost(const Technology& technology, Memory memory) {
  constexpr double kFewestWords = 64;
  const auto& sram = technology.sram;
  const double words = std::max<double>(memory.words, kFewestWords);
  const double copy_ge = sram.area_ge * std::pow(words * memory.bits / 4096, 0.79);
  const double depth = std::pow(words / 256, 0.3);
  const double access_pj = sram.access_pj * std::pow(memory.bits / 16.0, 0.8) * depth;
  return {.read_pj = access_pj,
          .write_pj = access_pj,
          .pin_toggle_pj = sram.pin_toggle_pj * depth,
          .overwrite_pj = sram.overwrite_pj * depth,
          .area_ge = memory.copies * copy_ge,
          .leakage_uw = memory.copies * (copy_ge * sram.leakage_nw_per_ge) / 1000};
}

// A bank is as many macros side by side as a word needs. Copies share a bank that has the words
// and the ports for them. Half of a word's bits toggle in each multiplexer and wire that it passes.
MemoryCost banks_cost(const Technology& technology, Memory memory, const Macro& macro) {
  const double abreast = rounded_up(memory.bits, macro.bits);
  const double banks = rounded_up(memory.words, macro.words);
  const unsigned sharing = std::max(1U, std::min(macro.words / memory.words, macro.ports));
  const double macros = abreast * banks * rounded_up(memory.copies, sharing);
  const double between_ge = memory.copies * tree_ge(memory, banks);
  const double path_pj =
      std::log2(banks) * memory.bits / 2 *
      (kMultiplexerGe * technology.cells.gate_toggle_pj + technology.bus.toggle_pj);
  return {.read_pj = abreast * macro.read_pj + path_pj,
          .write_pj = abreast * macro.write_pj + path_pj,
          .pin_toggle_pj = macro.pin_toggle_pj,
          .overwrite_pj = macro.pin_toggle_pj,
          .area_ge = macros * macro.area_ge + between_ge,
          .leakage_uw =
              macros * macro.leakage_uw + between_ge * technology.cells.gate_leakage_nw / 1000,
          .basis = macro.estimated ? Basis::estimated
                   : macro.scaled  ? Basis::scaled
                   : path_pj > 0   ? Basis::interpolated
                                   : Basis::calibrated};
}

// Small banks save energy and large ones area, so the cheapest has the least product of the two.
MemoryCost sram_cost(const Technology& technology, Memory memory) {
  if (technology.macros.empty()) return formula_cost(technology, memory);
  const auto price = [](const MemoryCost& cost) {
    return (cost.read_pj + cost.write_pj) * cost.area_ge;
  };
  MemoryCost cheapest = banks_cost(technology, memory, technology.macros[0]);
  for (const Macro& macro : technology.macros) {
    const MemoryCost cost = banks_cost(technology, memory, macro);
    if (price(cost) < price(cheapest)) cheapest = cost;
  }
  return cheapest;
}

void raise_to(MemoryCost& cost, const MemoryCost& least) {
  for (const auto figure :
       {&MemoryCost::read_pj, &MemoryCost::write_pj, &MemoryCost::pin_toggle_pj,
        &MemoryCost::overwrite_pj, &MemoryCost::area_ge, &MemoryCost::leakage_uw}) {
    cost.*figure = std::max(cost.*figure, least.*figure);
  }
}

MemoryCost two_port_cost(const Technology& technology, Memory memory) {
  memory.has_two_ports = false;
  Technology with_two_ports{
      .cells = technology.cells, .sram = technology.sram, .bus = technology.bus};
  std::ranges::copy_if(technology.macros, std::back_inserter(with_two_ports.macros),
                       [](const Macro& macro) { return macro.ports >= 2; });
  if (with_two_ports.macros.empty()) {
    // Without such a macro each port reads a copy of its own, and a write goes to both.
    memory.copies *= 2;
    MemoryCost cost = memory_cost(technology, memory);
    cost.write_pj *= 2;
    cost.overwrite_pj *= 2;
    return cost;
  }
  // Both ports serve the one memory, so no other can share the macro.
  for (Macro& macro : with_two_ports.macros) macro.ports = 1;
  MemoryCost cost = memory_cost(with_two_ports, memory);
  raise_to(cost, memory_cost(technology, memory));
  return cost;
}

}  // namespace

double MemoryCost::pj_of(traces::SignalKind kind) const {
  switch (kind) {
    case traces::SignalKind::reads:
      return read_pj;
    case traces::SignalKind::writes:
      return write_pj;
    case traces::SignalKind::memory_pins:
      return pin_toggle_pj;
    case traces::SignalKind::overwritten_bits:
      return overwrite_pj;
    default:
      return 0;
  }
}

// The cheapest macro changes from size to size, and one figure may then fall while another rises.
// So each figure is the highest of all the shapes up to this one.
MemoryCost memory_cost(const Technology& technology, Memory memory) {
  if (memory.of_flops) return flops_cost(technology, memory);
  if (memory.has_two_ports) return two_port_cost(technology, memory);
  MemoryCost cost = sram_cost(technology, memory);
  // The choice changes only where a macro fills up, whether copies share it or not.
  unsigned step = 0;
  for (const Macro& macro : technology.macros)
    step = std::gcd(step, std::gcd(macro.words, macro.words / macro.ports));
  constexpr unsigned kLeastStep = 16;
  step = step == 0 ? memory.words : std::max(step, kLeastStep);
  Memory smaller = memory;
  for (unsigned words = step; words < memory.words + step; words += step) {
    smaller.words = std::min(words, memory.words);
    raise_to(cost, sram_cost(technology, smaller));
  }
  return cost;
}

MemoryCost main_ram_cost(const Technology& technology, unsigned kib, unsigned ports) {
  // A size beyond any microcontroller's only means that there is enough.
  constexpr unsigned kLargestKib = 1024;
  return memory_cost(technology, {.words = (kib > kLargestKib ? kTypicalKib : kib) * 256,
                                  .bits = 32,
                                  .has_two_ports = ports == 2});
}

// docs/energy.md gives the sources of these two ratios.
MemoryCost flash_cost(const Technology& technology, unsigned kib) {
  constexpr double kReadsOfSram = 3;
  constexpr double kAreaOfSram = 0.25;
  const MemoryCost sram = main_ram_cost(technology, kTypicalKib, 1);
  const auto& stated = technology.flash;
  const double share = kAreaOfSram / kTypicalKib;
  return {.read_pj = stated_or(stated.read_pj, kReadsOfSram * sram.read_pj),
          .area_ge = kib * stated_or(stated.kib_area_ge, share * sram.area_ge),
          .leakage_uw = kib * stated_or(stated.kib_leakage_uw, share * sram.leakage_uw)};
}

}  // namespace ringvp::platform
