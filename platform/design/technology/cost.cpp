#include "platform/design/technology/cost.h"

#include <cmath>

#include "platform/design/technology/interpolation.h"

namespace ringvp::platform {
namespace {

// Every wire gets the same weight.
LogicCost flat_cost(const Technology& technology, const std::vector<traces::Signal>& signals,
                    double toggle_pj, double clock_pj, double area_ge) {
  LogicCost cost{.clock_pj = clock_pj,
                 .area_ge = area_ge,
                 .leakage_uw = area_ge * technology.cells.gate_leakage_nw / 1000};
  for (const traces::Signal& signal : signals)
    cost.toggle_pj.push_back(signal.is_wire() && !signal.is_of_memory() ? toggle_pj : 0);
  return cost;
}

// The estimate knows only three of the CPU's wires.
LogicCost estimated_cpu_cost(const Technology& technology,
                             const std::vector<traces::Signal>& signals, bool clock_gating) {
  const auto& cpu = technology.cpu;
  LogicCost cost = flat_cost(technology, signals, cpu.toggle_pj, cpu.clock_pj, cpu.area_ge);
  for (std::size_t i = 0; i < signals.size(); ++i) {
    const std::string& name = signals[i].name;
    if (name != "pc" && name != "instruction" && name != "result") cost.toggle_pj[i] = 0;
  }
  return clock_gating ? cost : without_clock_gating(cost);
}

// The fit's constant includes the clock tree as it is gated, of which the root always runs.
LogicCost calibrated_cpu_cost(const CpuCalibration& cpu, const std::vector<traces::Signal>& signals,
                              bool clock_gating) {
  LogicCost cost{
      .clock_pj = std::max(0.0, cpu.clock_pj - (clock_gating ? cpu.sleep_pj : cpu.gated_tree_pj)),
      .idle_pj = clock_gating ? cpu.sleep_pj : cpu.ungated_tree_pj,
      .area_ge = cpu.area_ge,
      .leakage_uw = cpu.leakage_uw,
      .fmax_mhz = cpu.fmax_mhz,
      .basis = basis_of(cpu)};
  for (const traces::Signal& signal : signals)
    cost.toggle_pj.push_back(cpu.signals.at(signal.name).toggle_pj);
  return cost;
}

LogicCost cost_of_twins(const Interpolation& one, const models::Declaration& declaration) {
  const auto& [twin, basis] = one;
  const double instances = declaration.instances;
  LogicCost cost{.clock_pj = twin.clock_pj * instances,
                 .area_ge = twin.area_ge * instances,
                 .leakage_uw = twin.leakage_uw * instances,
                 // No netlist has the wiring between an array's twins.
                 .basis = declaration.instances > 1 ? std::max(basis, Basis::interpolated) : basis};
  if (twin.fmax_mhz > 0) cost.fmax_mhz = twin.fmax_mhz;
  for (const traces::Signal& signal : declaration.signals) {
    const auto found = twin.signals.find(weight_name(signal));
    cost.toggle_pj.push_back(
        found == twin.signals.end() || signal.is_of_memory() ? 0 : found->second.toggle_pj);
  }
  return cost;
}

}  // namespace

Basis basis_of(const Calibration& calibration) {
  for (const Basis basis : {Basis::calibrated, Basis::interpolated}) {
    if (calibration.worst_error < error_bound(basis))
      return calibration.scaled ? Basis::scaled : basis;
  }
  return Basis::estimated;
}

std::optional<double> error_bound(Basis basis) {
  if (basis == Basis::calibrated) return 0.05;
  return basis == Basis::interpolated ? std::optional(0.15) : std::nullopt;
}

std::string_view name_of(Basis basis) {
  constexpr std::string_view kNames[] = {"calibrated", "interpolated", "scaled", "estimated"};
  return kNames[static_cast<std::size_t>(basis)];
}

LogicCost without_clock_gating(LogicCost cost) {
  cost.idle_pj = std::exchange(cost.clock_pj, 0);
  return cost;
}

LogicCost cpu_cost(const Technology& technology, const std::vector<traces::Signal>& signals,
                   models::CpuVariant variant, bool clock_gating) {
  const auto own = technology.cpus.find(twin_of(variant));
  const auto known = own != technology.cpus.end() ? own : technology.cpus.find(twin_of({}));
  LogicCost cost = known != technology.cpus.end()
                       ? calibrated_cpu_cost(known->second, signals, clock_gating)
                       : estimated_cpu_cost(technology, signals, clock_gating);
  if (own == technology.cpus.end()) cost.basis = Basis::estimated;
  if (variant.isa.has(models::Extension::a)) {
    // No netlist has the registers of a reserved address and of a word that is being updated.
    const double area_ge = 64 * (technology.cells.flop_ge + kLogicGePerBit);
    cost.area_ge += area_ge;
    cost.leakage_uw += area_ge * technology.cells.gate_leakage_nw / 1000;
  }
  return cost;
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
    if (!signal.is_wire()) continue;
    const double flops = signal.kind == traces::SignalKind::flop ? signal.width : 0;
    controller.clock_pj += flops * technology.cells.flop_clock_pj;
    controller.area_ge += flops * technology.cells.flop_ge + signal.width * kLogicGePerBit;
  }
  return flat_cost(technology, signals, controller.toggle_pj, controller.clock_pj,
                   controller.area_ge);
}

std::optional<LogicCost> calibrated_cost(const Technology& technology,
                                         const models::Declaration& declaration) {
  const std::optional<Interpolation> known = interpolate(technology, declaration);
  if (!known) return std::nullopt;
  return cost_of_twins(*known, declaration);
}

LogicCost datapath_cost(const Technology& technology, const models::Declaration& declaration) {
  if (const auto cost = calibrated_cost(technology, declaration)) return *cost;
  return cost_of_twins({estimate(technology, declaration), Basis::estimated}, declaration);
}

}  // namespace ringvp::platform
