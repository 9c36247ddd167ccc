#include "platform/design/technology/cost.h"

#include <cmath>

#include "platform/base/strings.h"
#include "platform/design/technology/interpolation.h"

namespace ringvp::platform {
namespace {

constexpr double kMultiplexerGe = 2;  // two inputs, one bit

// Every wire gets the same weight.
LogicCost flat_cost(const Technology& technology, const std::vector<traces::Signal>& signals,
                    double toggle_pj, double clock_pj, double area_ge) {
  LogicCost cost{{}, clock_pj, area_ge, area_ge * technology.cells.gate_leakage_nw / 1000};
  for (const traces::Signal& signal : signals)
    cost.toggle_pj.push_back(signal.is_of_memory() ? 0 : toggle_pj);
  return cost;
}

// Each word has a gated clock, and each port a tree of multiplexers over its share of the words.
// An access is charged one path through the tree, and one word's clock with half its bits toggling.
MemoryCost flops_cost(const Technology& technology, Memory memory) {
  const auto& cells = technology.cells;
  const double bits = static_cast<double>(memory.words) * memory.bits;
  const double depth = std::log2(static_cast<double>(memory.words) / memory.ports);
  const double multiplexers = static_cast<double>(memory.words - memory.ports) * memory.bits;
  const double area_ge = (bits + memory.words) * cells.flop_ge + multiplexers * kMultiplexerGe;
  return {.access_pj = memory.bits * (depth * kMultiplexerGe * cells.gate_toggle_pj +
                                      cells.flop_clock_pj + cells.flop_toggle_pj / 2),
          .pin_toggle_pj = cells.gate_toggle_pj,
          .clock_pj = bits * cells.flop_clock_pj,
          .area_ge = area_ge,
          .leakage_uw = area_ge * cells.gate_leakage_nw / 1000};
}

// The exponents pass through two published macros, of 256 x 16 and 1024 x 32 bits. Each port is a
// bank; the network between them costs area, and the energy that smaller banks would save.
MemoryCost sram_cost(const Technology& technology, Memory memory) {
  const auto& sram = technology.sram;
  const double ports = memory.ports;
  const double bank_words = memory.words / ports;
  const double banks_ge = ports * sram.area_ge * std::pow(bank_words * memory.bits / 4096, 0.79);
  const double network_ge =
      ports * std::log2(std::min(ports, bank_words)) * memory.bits * kMultiplexerGe;
  return {.access_pj = sram.access_pj * std::pow(memory.bits / 16.0, 0.8) *
                       std::pow(memory.words / 256.0, 0.3),
          .pin_toggle_pj = sram.pin_toggle_pj * std::pow(memory.words / 256.0, 0.3),
          .area_ge = banks_ge + network_ge,
          .leakage_uw =
              (banks_ge * sram.leakage_nw_per_ge + network_ge * technology.cells.gate_leakage_nw) /
              1000};
}

}  // namespace

std::string_view name_of(Basis basis) {
  constexpr std::string_view kNames[] = {"calibrated", "interpolated", "scaled", "estimated"};
  return kNames[static_cast<std::size_t>(basis)];
}

LogicCost cpu_cost(const Technology& technology, const std::vector<traces::Signal>& signals) {
  const auto& cpu = technology.cpu;
  return flat_cost(technology, signals, cpu.toggle_pj, cpu.clock_pj, cpu.area_ge);
}

LogicCost wire_cost(const Technology& technology, const std::vector<traces::Signal>& signals) {
  double wires = 0;
  for (const traces::Signal& signal : signals) wires += signal.width * signal.copies;
  return flat_cost(technology, signals, technology.bus.toggle_pj, 0,
                   wires * technology.bus.wire_ge);
}

// The technology's figures are for a controller with one address and one data word. A wider bus
// and masking add to that.
LogicCost control_cost(const Technology& technology, const std::vector<traces::Signal>& signals) {
  auto controller = technology.controller;
  for (std::size_t i = 2; i < signals.size(); ++i) {
    const traces::Signal& signal = signals[i];
    const double flops = signal.kind == traces::SignalKind::flop ? signal.width : 0;
    controller.clock_pj += flops * technology.cells.flop_clock_pj;
    controller.area_ge += flops * technology.cells.flop_ge + signal.width * kLogicGePerBit;
  }
  return flat_cost(technology, signals, controller.toggle_pj, controller.clock_pj,
                   controller.area_ge);
}

LogicCost datapath_cost(const Technology& technology, const models::Declaration& declaration) {
  const auto [twin, basis] =
      interpolate(technology, declaration)
          .value_or(Interpolation{estimate(technology, declaration), Basis::estimated});
  const double instances = declaration.instances;
  LogicCost cost{.clock_pj = twin.clock_pj * instances,
                 .area_ge = twin.area_ge * instances,
                 .leakage_uw = twin.leakage_uw * instances,
                 // No netlist has the wiring between an array's twins.
                 .basis = declaration.instances > 1 ? std::max(basis, Basis::interpolated) : basis};
  if (twin.fmax_mhz > 0) cost.fmax_mhz = twin.fmax_mhz;
  for (const traces::Signal& signal : declaration.signals) {
    const auto found = twin.signals.find(lower_case(signal.name));
    cost.toggle_pj.push_back(found == twin.signals.end() ? 0 : found->second.toggle_pj);
  }
  return cost;
}

MemoryCost memory_cost(const Technology& technology, Memory memory) {
  memory.ports = std::clamp(memory.ports, 1U, memory.words);
  // With a port for each word, nothing is left of an SRAM but registers.
  const bool of_flops = memory.of_flops || memory.ports == memory.words;
  return of_flops ? flops_cost(technology, memory) : sram_cost(technology, memory);
}

double memory_signal_pj(const Technology& technology, const traces::Signal& signal, Memory memory) {
  memory.bits = signal.width;
  if (signal.kind == traces::SignalKind::memory_pins)
    return memory_cost(technology, memory).pin_toggle_pj;
  return signal.kind == traces::SignalKind::accesses ? memory_cost(technology, memory).access_pj
                                                     : 0;
}

}  // namespace ringvp::platform
