#include "platform/chip/costs.h"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>

#include "platform/chip/chip.h"
#include "platform/chip/control_logic.h"
#include "platform/chip/slot_banks.h"
#include "platform/design/components.h"
#include "platform/design/technology/interpolation.h"
#include "platform/design/technology/memory_cost.h"

namespace ringvp::platform {
namespace {

using traces::PowerDomain;

// Gives the cost of the memory that a signal of some width belongs to.
using MemoryOf = std::function<MemoryCost(unsigned width)>;

double area_of(const Costs& costs, PowerDomain domain) {
  double sum = 0;
  for (std::size_t i = 0; i < costs.area_ge.size(); ++i)
    sum += costs.tariff.components[i].domain == domain ? costs.area_ge[i] : 0;
  return sum;
}

traces::DomainsOff deepest_sleep(const traces::Tariff& tariff) {
  return tariff.gating ? (1U << traces::kSwitchedDomains) - 1 : 0;
}

class CostSheet {
 public:
  CostSheet(const models::Subsystem& subsystem, const Design& design)
      : design_(design),
        technology_(read_technology(design.technology)),
        main_ram_(main_ram_cost(technology_, design.ram_kib, design.ram_ports)) {
    if (design.flash.size != 0) flash_ = flash_cost(technology_, design.flash.size / 1024);
    costs.tariff.clock_mhz = design.clock_mhz;
    costs.corner = technology_.corner;
    for (const ControlLogic& logic : control_logic_of(subsystem, design)) {
      if (const auto cost = calibrated_cost(technology_, logic.declaration()))
        control_[logic.component] = *cost;
    }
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
  traces::Tariff::OfProbe& add_port(traces::Probe& probe, std::size_t holder,
                                    const MemoryOf& memory_of) {
    traces::Tariff::OfProbe& priced =
        costs.tariff.probes.emplace_back(traces::Tariff::OfProbe{&probe, holder, holder});
    for (const traces::Signal& signal : probe.signals()) {
      priced.signal_pj.push_back(signal.is_of_memory() ? memory_of(signal.width).pj_of(signal.kind)
                                                       : 0);
    }
    return priced;
  }

  void add_ram_port(traces::Probe& probe) {
    const traces::Component ram{.name = component::kRam,
                                .cycles_per_access = 1 + design_.ram_wait_states};
    add_port(probe, index_of(ram), [this](unsigned) { return main_ram_; });
  }

  void add_flash_port(traces::Probe& probe) {
    const traces::Component flash{.name = component::kFlash,
                                  .domain = PowerDomain::cpu,
                                  .cycles_per_access = 1 + design_.flash.wait_states};
    add_port(probe, index_of(flash), [this](unsigned) { return flash_; });
  }

  void add_cpu(models::Core& core) {
    const std::size_t cpu = index_of({component::kCpu, PowerDomain::cpu});
    const LogicCost cost =
        cpu_cost(technology_, core.probe().signals(), design_.cpu, design_.clock_gating);
    add_logic(add_port(core.probe(), cpu, {}), cpu, cost);
    costs.cpu_fmax_mhz = cost.fmax_mhz;
    costs.cpu_options_ge = cost.area_ge - cpu_cost(technology_, {}).area_ge;
    if (const std::string twin = twin_of(design_.cpu);
        twin != twin_of({}) && !technology_.cpus.contains(twin)) {
      costs.warnings.push_back(
          fmt::format("the technology has no [{}], so this CPU is priced as the plain one; "
                      "calibrate it with --ibex",
                      twin));
    }
    add_ram_port(core.ram_probe());
    add_memory(index_of({component::kRam}), main_ram_);
    if (design_.flash.size == 0) return;
    add_flash_port(core.flash_probe());
    add_memory(index_of({component::kFlash}), flash_);
  }

  void add_logic(traces::Probe& probe, std::size_t owner, const LogicCost& cost) {
    add_logic(add_port(probe, owner, {}), owner, as_clocked(cost));
  }

  // A calibrated controller includes the drivers of its wires, so those add only the gate at their
  // end.
  void add_wires(traces::Probe& probe, bool are_of_dma = false) {
    const std::size_t bus = index_of({component::kBus, PowerDomain::cpu});
    if (!control_.contains(component::kBus))
      return add_logic(probe, bus, wire_cost(technology_, probe.signals()));
    traces::Tariff::OfProbe& priced = add_port(probe, bus, {});
    if (!are_of_dma) return;
    std::ranges::fill(priced.signal_pj, technology_.cells.gate_toggle_pj);
    dma_wires_.insert(&probe);
  }

  void add_sequencer(traces::Probe& probe, std::size_t owner) {
    if (!control_.contains(costs.tariff.components[owner].name))
      return add_logic(probe, owner, control_cost(technology_, probe.signals()));
    add_port(probe, owner, {});
  }

  // This adds what the technology has calibrated of the RTL around the datapaths and memories.
  void add_control_logic() {
    for (const auto& [name, calibrated] : control_) {
      const std::optional<std::size_t> index = costs.tariff.find(name);
      if (!index) continue;
      const LogicCost cost = as_clocked(calibrated);
      add_fixed(*index, cost);
      for (traces::Tariff::OfProbe& priced : costs.tariff.probes) {
        if (dma_wires_.contains(priced.probe)) continue;
        if (priced.owner == index) priced.clock_pj += cost.clock_pj;
        for (std::size_t i = 0; i < priced.signal_pj.size(); ++i) {
          const traces::Signal& signal = priced.probe->signals()[i];
          if (priced.payer(i) != index || (name == component::kPolyRam && !signal.is_access()))
            continue;
          priced.signal_pj[i] += cost.toggle_pj[signal.kind == traces::SignalKind::events ? 1 : 0];
        }
      }
    }
  }

  void add_datapath(traces::Tariff::OfProbe& port, std::size_t owner,
                    const models::Declaration& declaration) {
    LogicCost cost = datapath_cost(technology_, declaration);
    cost = declaration.is_never_gated ? without_clock_gating(cost) : as_clocked(cost);
    add_logic(port, owner, cost);
    if (const auto edges = declaration.clock_signal)
      port.signal_pj[*edges] = std::exchange(port.clock_pj, 0);
    port.is_datapath = true;
    std::ranges::copy(declaration.warnings, std::back_inserter(costs.warnings));
    if (const auto warning = misfit(technology_, declaration)) costs.warnings.push_back(*warning);
    // One unknown top clock makes the chip's unknown: an empty optional is the least.
    costs.fmax_mhz = costs.datapath_basis ? std::min(costs.fmax_mhz, cost.fmax_mhz) : cost.fmax_mhz;
    if (cost.fmax_mhz) {
      costs.clock_limit_mhz = std::min(costs.clock_limit_mhz.value_or(INFINITY), *cost.fmax_mhz);
    }
    costs.datapath_basis = std::max(costs.datapath_basis, std::optional(cost.basis));
  }

  void add_memory(std::size_t index, const MemoryCost& cost) {
    add_fixed(index, as_clocked({.clock_pj = cost.clock_pj,
                                 .area_ge = cost.area_ge,
                                 .leakage_uw = cost.leakage_uw,
                                 .basis = cost.basis}));
  }

  // This comes last, when the domains' sizes are known.
  void add_power_controller(models::PowerController& controller) {
    const std::size_t power = index_of({component::kPower});
    add_fixed(power, always_on_cost(technology_, design_.clock_mhz));
    costs.tariff.gating = {&controller.probe(), power, off_fraction(technology_)};
    traces::Tariff::OfProbe& priced = add_port(controller.probe(), power, {});
    for (std::size_t domain = 0; domain < traces::kSwitchedDomains; ++domain) {
      const WakeCost cost =
          wake_cost(technology_, area_of(costs, PowerDomain(domain)), design_.clock_mhz);
      costs.wake[domain] = cost;
      controller.wake_cycles[domain] = cost.cycles;
      priced.signal_pj[traces::kSwitchedDomains + domain] = cost.pj_per_cycle;
    }
  }

  Costs costs;

 private:
  [[nodiscard]] LogicCost as_clocked(const LogicCost& cost) const {
    return design_.clock_gating ? cost : without_clock_gating(cost);
  }

  void add_logic(traces::Tariff::OfProbe& priced, std::size_t owner, const LogicCost& cost) {
    add_fixed(owner, cost);
    priced.owner = owner;
    std::ranges::transform(priced.signal_pj, cost.toggle_pj, priced.signal_pj.begin(), std::plus());
    priced.clock_pj = cost.clock_pj;
  }

  void add_fixed(std::size_t index, const LogicCost& cost) {
    traces::Component& component = costs.tariff.components[index];
    component.leakage_uw += cost.leakage_uw;
    component.idle_clock_pj += cost.idle_pj;
    costs.area_ge[index] += cost.area_ge;
    costs.basis[index] = std::max(costs.basis[index], cost.basis);
  }

  const Design& design_;
  Technology technology_;
  MemoryCost main_ram_;
  MemoryCost flash_;
  std::map<std::string, LogicCost> control_;  // by component
  std::set<const traces::Probe*> dma_wires_;
};

// Each bank is a memory of its own, as in the RTL. The datapaths add their working polynomials.
Memory wide_slots_of(const models::Subsystem& subsystem, const Design& design) {
  const SlotBanks banks = slot_banks(subsystem, design);
  unsigned polynomials = design.needs.wide_slots;
  for (const auto& block : subsystem.blocks()) {
    for (const models::BlockPart& part : block->parts()) {
      if (part.declaration != nullptr) polynomials += part.declaration->scratch_polynomials;
    }
  }
  return {.words = (design.ring.n + banks.count - 1) / banks.count,
          .bits = design.ring.bits(),
          .of_flops = banks.of_flops,
          .copies = polynomials * banks.count,
          .has_two_ports = banks.has_two_ports};
}

void add_block(CostSheet& sheet, models::Accelerator& block, std::optional<std::size_t> polyram,
               const MemoryOf& slot) {
  const std::size_t index =
      sheet.index_of({.name = block.component(), .domain = block.power_domain()});
  for (const auto& [kind, probe, declaration] : block.parts()) {
    switch (kind) {
      case models::BlockPart::Kind::datapath:
        sheet.add_datapath(sheet.add_port(*probe, polyram.value_or(index), slot), index,
                           *declaration);
        break;
      case models::BlockPart::Kind::control_logic:
        sheet.add_sequencer(*probe, index);
        break;
      case models::BlockPart::Kind::bus_wires:
        sheet.add_wires(*probe, true);
        break;
      case models::BlockPart::Kind::main_ram_port:
        sheet.add_ram_port(*probe);
        break;
      case models::BlockPart::Kind::flash_port:
        sheet.add_flash_port(*probe);
        break;
    }
  }
}

void add_subsystem(CostSheet& sheet, models::Subsystem& subsystem, const Design& design) {
  const Memory wide = wide_slots_of(subsystem, design);
  Memory small = wide;
  small.bits = design.small.bits(design.ring);
  small.copies = design.needs.small_slots * slot_banks(subsystem, design).count;
  // A byte slot has a bank for each word that DMA moves at once.
  const unsigned byte_banks = beat_bits(design) / 32;
  const Memory bytes{
      .words = (models::PolyRam::words_of_byte_slot(design.ring) + byte_banks - 1) / byte_banks,
      .bits = 32,
      .of_flops = wide.of_flops,
      .copies = design.needs.has_byte_slots() ? models::PolyRam::kByteSlots * byte_banks : 0};
  // Finding a memory's macros is a search, and many signals share a width.
  std::map<unsigned, MemoryCost> by_width;
  const MemoryOf slot_of = [&](unsigned bits) {
    if (by_width.contains(bits)) return by_width.at(bits);
    Memory memory = bits == small.bits && small.copies != 0 && bits != wide.bits ? small : wide;
    if (bits == bytes.bits) memory = bytes;
    memory.bits = bits;
    return by_width[bits] = memory_cost(sheet.technology(), memory);
  };
  std::optional<std::size_t> polyram;
  if (wide.copies != 0) {
    polyram = sheet.index_of({.name = component::kPolyRam,
                              .domain = PowerDomain::accelerators,
                              .busy_with_datapaths = true});
  }
  for (const auto& block : subsystem.blocks()) add_block(sheet, *block, polyram, slot_of);
  if (!polyram) return;
  sheet.add_port(subsystem.polyram().probe(), *polyram, slot_of);
  for (const Memory& slots : {wide, small, bytes}) {
    if (slots.copies != 0) sheet.add_memory(*polyram, memory_cost(sheet.technology(), slots));
  }
}

// No chip is faster than the fastest circuit that is known of its technology.
void limit_clock(Costs& costs, const Design& design, const Technology& technology) {
  // Placement, retiming and useful skew would gain this much on the CPU as calibration maps it.
  constexpr double kTunedFlow = 1.25;
  const char* limit = "the datapaths' top clock";
  if (!costs.clock_limit_mhz) {
    limit = "the technology's highest known clock";
    for (const Calibration& known : technology.datapaths) {
      if (known.fmax_mhz > costs.clock_limit_mhz.value_or(0))
        costs.clock_limit_mhz = known.fmax_mhz;
    }
  }
  if (costs.cpu_fmax_mhz &&
      *costs.cpu_fmax_mhz * kTunedFlow < costs.clock_limit_mhz.value_or(INFINITY)) {
    limit = "the CPU's top clock in a tuned flow,";
    costs.clock_limit_mhz = *costs.cpu_fmax_mhz * kTunedFlow;
  }
  // This is the default clock, which every datapath reaches in the bundled technologies.
  constexpr double kModestClockMhz = 100;
  if (design.clock_mhz > costs.clock_limit_mhz.value_or(INFINITY)) {
    costs.warnings.push_back(fmt::format("clock.mhz = {} is above {} of {:.0f} MHz",
                                         design.clock_mhz, limit, *costs.clock_limit_mhz));
  } else if (!(costs.datapath_basis ? costs.fmax_mhz : costs.cpu_fmax_mhz) &&
             design.clock_mhz > kModestClockMhz) {
    costs.warnings.push_back(
        fmt::format("nothing shows that the chip reaches clock.mhz = {}: its top clock is unknown",
                    design.clock_mhz));
  }
}

}  // namespace

double Costs::accelerator_area_ge() const { return area_of(*this, PowerDomain::accelerators); }

double Costs::sleep_uw() const { return tariff.idle_uw(deepest_sleep(tariff)); }

double Costs::sleep_estimated_share() const {
  traces::Energy energy;
  for (std::size_t i = 0; i < basis.size(); ++i) {
    energy.components.push_back({.static_nj = tariff.idle_pj_per_cycle(i, deepest_sleep(tariff))});
    energy.total.static_nj += energy.components.back().static_nj;
  }
  return estimated_share(energy);
}

double Costs::estimated_share(const traces::Energy& energy) const {
  double estimated_nj = 0;
  for (std::size_t i = 0; i < basis.size(); ++i)
    estimated_nj += basis[i] == Basis::estimated ? energy.components[i].energy_nj() : 0;
  return estimated_nj > 0 ? std::min(1.0, estimated_nj / energy.total.energy_nj()) : 0;
}

Costs costs_of(Chip& chip, const Design& design) {
  CostSheet sheet(chip.subsystem(), design);
  sheet.add_cpu(chip.cpu().core());
  sheet.add_wires(chip.cpu().bus.probe());
  sheet.add_wires(chip.interrupt_wires().probe());
  add_subsystem(sheet, chip.subsystem(), design);
  sheet.add_control_logic();
  if (chip.power()) sheet.add_power_controller(*chip.power());
  limit_clock(sheet.costs, design, sheet.technology());
  return sheet.costs;
}

Costs costs_of(models::Subsystem& subsystem, const Design& design) {
  CostSheet sheet(subsystem, design);
  add_subsystem(sheet, subsystem, design);
  sheet.add_control_logic();
  return sheet.costs;
}

}  // namespace ringvp::platform
