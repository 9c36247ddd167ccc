#include "platform/chip/costs.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "platform/chip/chip.h"
#include "platform/design/technology/interpolation.h"

namespace ringvp {
namespace {

Twins twins_of(Subsystem* subsystem) {
  Twins twins;
  if (subsystem == nullptr) return twins;
  for (const auto& block : subsystem->datapath_blocks()) {
    twins.insert(block->datapath().declaration().name);
  }
  return twins;
}

class CostSheet {
 public:
  CostSheet(const Design& design, Subsystem* subsystem)
      : design_(design), technology_(read_technology(design.technology, twins_of(subsystem))) {
    costs.tariff.clock_mhz = design.clock_mhz;
    costs.tariff.ram_access_cycles = 1 + design.hardware.ram_wait_states;
  }

  // `memory` is what the probe's pins and accesses belong to.
  LogicCost add_logic(Probe& probe, const Declaration& declaration, Memory memory) {
    LogicCost cost = logic_cost(technology_, declaration);
    add_fixed(probe.component(), cost.area_ge, cost.leakage_uw, cost.clock_pj, cost.basis);
    Tariff::OfProbe& priced = add_port(probe, memory);
    std::ranges::transform(priced.signal_pj, cost.toggle_pj, priced.signal_pj.begin(), std::plus());
    priced.clock_pj = design_.clock_gating ? cost.clock_pj : 0;
    return cost;
  }
  void add_logic(Probe& probe) {
    add_logic(probe, {.component = probe.component(), .signals = probe.signals()}, kMainRamBank);
  }
  void add_datapath(Datapath& datapath, Memory memory) {
    const LogicCost cost = add_logic(datapath.probe(), datapath.declaration(), memory);
    costs.tariff.probes.back().is_datapath = true;
    if (const auto warning = misfit(technology_, datapath.declaration())) {
      costs.warnings.push_back(*warning);
    }
    // One unknown top clock makes the chip's unknown: an empty optional is the least.
    costs.fmax_mhz = costs.datapath_basis ? std::min(costs.fmax_mhz, cost.fmax_mhz) : cost.fmax_mhz;
    if (cost.fmax_mhz) {
      costs.clock_limit_mhz = std::min(costs.clock_limit_mhz.value_or(INFINITY), *cost.fmax_mhz);
    }
    costs.datapath_basis = std::max(costs.datapath_basis, std::optional(cost.basis));
  }
  Tariff::OfProbe& add_port(Probe& probe, Memory memory) {
    Tariff::OfProbe& priced = costs.tariff.probes.emplace_back(Tariff::OfProbe{&probe});
    for (const Signal& signal : probe.signals()) {
      priced.signal_pj.push_back(memory_signal_pj(technology_, signal, memory));
    }
    return priced;
  }
  void add_memory(Component component, Memory memory, unsigned copies) {
    const MemoryCost cost = memory_cost(technology_, memory);
    add_fixed(component, copies * cost.area_ge, copies * cost.leakage_uw, copies * cost.clock_pj,
              cost.basis);
  }

  Costs costs;

 private:
  void add_fixed(Component component, double area_ge, double leakage_uw, double clock_pj,
                 Basis basis) {
    const std::size_t index = index_of(component);
    Tariff::Standing& standing = costs.tariff.standing[index];
    standing.present = true;
    standing.leakage_uw += leakage_uw;
    if (!design_.clock_gating) standing.clock_pj += clock_pj;
    costs.area_ge[index] += area_ge;
    costs.basis[index] = std::max(costs.basis[index], basis);
  }

  const Design& design_;
  Technology technology_;
};

void add_accelerators(CostSheet& sheet, Subsystem& subsystem, const Design& design) {
  const Hardware& hardware = design.hardware;
  Memory polynomial{hardware.ring.n, hardware.ring.bits(), 1, design.polyram_of_flops};
  unsigned wide_slots = hardware.wide_slots;
  for (const auto& block : subsystem.datapath_blocks()) {
    const Declaration& declaration = block->datapath().declaration();
    polynomial.ports = std::max(polynomial.ports, declaration.memory_ports);
    wide_slots += declaration.scratch_polynomials;
  }
  for (const auto& block : subsystem.datapath_blocks()) {
    sheet.add_datapath(block->datapath(), polynomial);
  }
  sheet.add_port(subsystem.polyram().probe(), polynomial);
  sheet.add_memory(Component::polyram, polynomial, wide_slots);
  polynomial.bits = hardware.small.bits(hardware.ring);
  sheet.add_memory(Component::polyram, polynomial, hardware.small_slots);

  if (Controller* controller = subsystem.controller()) {
    sheet.add_logic(controller->dma.probe());
    sheet.add_logic(controller->dma.bus.probe());
    sheet.add_port(controller->dma.ram_probe(), kMainRamBank);
  }
}

// No chip is faster than the fastest circuit that is known of its technology.
void limit_clock(Costs& costs, const Design& design) {
  const char* limit = "the datapaths' top clock";
  if (!costs.clock_limit_mhz) {
    limit = "the technology's highest known clock";
    for (const Calibration& known : read_technology(design.technology).datapaths) {
      if (known.fmax_mhz > costs.clock_limit_mhz.value_or(0))
        costs.clock_limit_mhz = known.fmax_mhz;
    }
  }
  // This is the default clock, which every datapath reaches in the bundled technologies.
  constexpr double kModestClockMhz = 100;
  if (design.clock_mhz > costs.clock_limit_mhz.value_or(INFINITY)) {
    costs.warnings.push_back(fmt::format("clock.mhz = {} is above {} of {:.0f} MHz",
                                         design.clock_mhz, limit, *costs.clock_limit_mhz));
  } else if (!costs.fmax_mhz && design.clock_mhz > kModestClockMhz) {
    costs.warnings.push_back(
        fmt::format("nothing shows that the chip reaches clock.mhz = {}: its top clock is unknown",
                    design.clock_mhz));
  }
}

}  // namespace

double Costs::accelerator_area_ge() const {
  return std::accumulate(area_ge.begin() + index_of(Component::polyram), area_ge.end(), 0.0);
}

Costs costs_of(Chip& chip, const Design& design) {
  CostSheet sheet(design, chip.subsystem());
  sheet.add_logic(chip.cpu().core().probe());
  sheet.add_port(chip.cpu().core().ram_probe(), kMainRamBank);
  sheet.add_memory(Component::ram, kMainRamBank, 1);
  sheet.add_logic(chip.cpu().bus.probe());
  sheet.add_logic(chip.interrupt_wires().probe());
  if (Subsystem* subsystem = chip.subsystem()) add_accelerators(sheet, *subsystem, design);
  limit_clock(sheet.costs, design);
  return sheet.costs;
}

Costs costs_of(Subsystem& subsystem, const Design& design) {
  CostSheet sheet(design, &subsystem);
  add_accelerators(sheet, subsystem, design);
  return sheet.costs;
}

}  // namespace ringvp
