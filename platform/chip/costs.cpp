#include "platform/chip/costs.h"

#include <fmt/core.h>

#include <cmath>

#include "platform/chip/chip.h"
#include "platform/chip/components.h"
#include "platform/design/technology/interpolation.h"

namespace ringvp::platform {
namespace {

class CostSheet {
 public:
  explicit CostSheet(const Design& design)
      : design_(design), technology_(read_technology(design.technology)) {
    costs.tariff.clock_mhz = design.clock_mhz;
  }

  [[nodiscard]] const Technology& technology() const { return technology_; }

  // Gives the component's index, and adds it if none has its name.
  std::size_t index_of(const traces::Component& component) {
    if (const auto index = costs.tariff.find(component.name)) return *index;
    costs.tariff.components.push_back(component);
    costs.area_ge.push_back(0);
    costs.basis.push_back(Basis::calibrated);
    return costs.tariff.components.size() - 1;
  }

  // `holder` is the component of the memory that the probe's pins and accesses belong to.
  traces::Tariff::OfProbe& add_port(traces::Probe& probe, std::size_t holder, Memory memory) {
    traces::Tariff::OfProbe& priced =
        costs.tariff.probes.emplace_back(traces::Tariff::OfProbe{&probe, holder, holder});
    for (const traces::Signal& signal : probe.signals()) {
      priced.signal_pj.push_back(memory_signal_pj(technology_, signal, memory));
    }
    return priced;
  }

  void add_ram_port(traces::Probe& probe) {
    const traces::Component ram{.name = component::kRam,
                                .cycles_per_access = 1 + design_.ram_wait_states};
    add_port(probe, index_of(ram), kMainRamBank);
  }

  void add_logic(traces::Probe& probe, std::size_t owner, const LogicCost& cost) {
    add_logic(add_port(probe, owner, kMainRamBank), owner, cost);
  }

  void add_wires(traces::Probe& probe) {
    add_logic(probe, index_of({component::kBus}), wire_cost(technology_, probe.signals()));
  }

  void add_datapath(traces::Tariff::OfProbe& port, std::size_t owner,
                    const models::Declaration& declaration) {
    const LogicCost cost = datapath_cost(technology_, declaration);
    add_logic(port, owner, cost);
    port.is_datapath = true;
    if (const auto warning = misfit(technology_, declaration)) costs.warnings.push_back(*warning);
    // One unknown top clock makes the chip's unknown: an empty optional is the least.
    costs.fmax_mhz = costs.datapath_basis ? std::min(costs.fmax_mhz, cost.fmax_mhz) : cost.fmax_mhz;
    if (cost.fmax_mhz) {
      costs.clock_limit_mhz = std::min(costs.clock_limit_mhz.value_or(INFINITY), *cost.fmax_mhz);
    }
    costs.datapath_basis = std::max(costs.datapath_basis, std::optional(cost.basis));
  }

  void add_memory(std::size_t index, Memory memory, unsigned copies) {
    const MemoryCost cost = memory_cost(technology_, memory);
    add_fixed(index, copies * cost.area_ge, copies * cost.leakage_uw, copies * cost.clock_pj,
              cost.basis);
  }

  Costs costs;

 private:
  void add_logic(traces::Tariff::OfProbe& priced, std::size_t owner, const LogicCost& cost) {
    add_fixed(owner, cost.area_ge, cost.leakage_uw, cost.clock_pj, cost.basis);
    priced.owner = owner;
    std::ranges::transform(priced.signal_pj, cost.toggle_pj, priced.signal_pj.begin(), std::plus());
    priced.clock_pj = design_.clock_gating ? cost.clock_pj : 0;
  }

  void add_fixed(std::size_t index, double area_ge, double leakage_uw, double clock_pj,
                 Basis basis) {
    traces::Component& component = costs.tariff.components[index];
    component.leakage_uw += leakage_uw;
    if (!design_.clock_gating) component.idle_clock_pj += clock_pj;
    costs.area_ge[index] += area_ge;
    costs.basis[index] = std::max(costs.basis[index], basis);
  }

  const Design& design_;
  Technology technology_;
};

// The datapaths decide the ports of polynomial RAM, and add their working memory to it.
struct PolyRamShape {
  Memory slot;
  unsigned wide_slots;
};

PolyRamShape shape_of_polyram(const models::Subsystem& subsystem, const Design& design) {
  PolyRamShape shape{{design.ring.n, design.ring.bits(), 1, design.polyram_of_flops},
                     design.needs.wide_slots};
  for (const auto& block : subsystem.blocks()) {
    for (const models::BlockPart& part : block->parts()) {
      if (part.declaration == nullptr) continue;
      shape.slot.ports = std::max(shape.slot.ports, part.declaration->memory_ports);
      shape.wide_slots += part.declaration->scratch_polynomials;
    }
  }
  return shape;
}

void add_block(CostSheet& sheet, models::Accelerator& block, std::optional<std::size_t> polyram,
               Memory slot) {
  const std::size_t index =
      sheet.index_of({.name = block.device().name,
                      .in_core = block.power_domain() == models::PowerDomain::accelerators});
  for (const auto& [kind, probe, declaration] : block.parts()) {
    switch (kind) {
      case models::BlockPart::Kind::datapath:
        sheet.add_datapath(sheet.add_port(*probe, polyram.value_or(index), slot), index,
                           *declaration);
        break;
      case models::BlockPart::Kind::control_logic:
        sheet.add_logic(*probe, index, control_cost(sheet.technology(), probe->signals()));
        break;
      case models::BlockPart::Kind::bus_wires:
        sheet.add_wires(*probe);
        break;
      case models::BlockPart::Kind::main_ram_port:
        sheet.add_ram_port(*probe);
        break;
    }
  }
}

void add_subsystem(CostSheet& sheet, models::Subsystem& subsystem, const Design& design) {
  auto [slot, wide_slots] = shape_of_polyram(subsystem, design);
  std::optional<std::size_t> polyram;
  if (wide_slots != 0) {
    polyram =
        sheet.index_of({.name = component::kPolyRam, .in_core = true, .busy_with_datapaths = true});
  }
  for (const auto& block : subsystem.blocks()) add_block(sheet, *block, polyram, slot);
  if (!polyram) return;
  sheet.add_port(subsystem.polyram().probe(), *polyram, slot);
  sheet.add_memory(*polyram, slot, wide_slots);
  slot.bits = design.small.bits(design.ring);
  sheet.add_memory(*polyram, slot, design.needs.small_slots);
}

// No chip is faster than the fastest circuit that is known of its technology.
void limit_clock(Costs& costs, const Design& design, const Technology& technology) {
  const char* limit = "the datapaths' top clock";
  if (!costs.clock_limit_mhz) {
    limit = "the technology's highest known clock";
    for (const Calibration& known : technology.datapaths) {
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
  double sum = 0;
  for (std::size_t i = 0; i < area_ge.size(); ++i)
    sum += tariff.components[i].in_core ? area_ge[i] : 0;
  return sum;
}

Costs costs_of(Chip& chip, const Design& design) {
  CostSheet sheet(design);
  models::Core& core = chip.cpu().core();
  sheet.add_logic(core.probe(), sheet.index_of({component::kCpu}),
                  cpu_cost(sheet.technology(), core.probe().signals()));
  sheet.add_ram_port(core.ram_probe());
  sheet.add_memory(sheet.index_of({component::kRam}), kMainRamBank, 1);
  sheet.add_wires(chip.cpu().bus.probe());
  sheet.add_wires(chip.interrupt_wires().probe());
  add_subsystem(sheet, chip.subsystem(), design);
  limit_clock(sheet.costs, design, sheet.technology());
  return sheet.costs;
}

Costs costs_of(models::Subsystem& subsystem, const Design& design) {
  CostSheet sheet(design);
  add_subsystem(sheet, subsystem, design);
  return sheet.costs;
}

}  // namespace ringvp::platform
