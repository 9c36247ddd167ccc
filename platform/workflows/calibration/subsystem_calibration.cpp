#include "platform/workflows/calibration/subsystem_calibration.h"

#include "platform/design/components.h"
#include "platform/design/technology/interpolation.h"
#include "platform/design/technology/memory_cost.h"
#include "platform/workflows/calibration/gates/synthesis.h"
#include "platform/workflows/calibration/library_figures.h"
#include "platform/workflows/calibration/subsystem_bench.h"

namespace ringvp::platform {
namespace {

constexpr const char* kController = "controller";

// What one component spends in a region, split as the model will price it.
struct Share {
  double busy_cycles = 0, activity = 0, events = 0;
  double cycles_pj = 0, activity_pj = 0;
  double rest_pj = 0;  // of its twins or memories

  Share& operator+=(const Share& more) {
    for (const auto figure : {&Share::busy_cycles, &Share::activity, &Share::events,
                              &Share::cycles_pj, &Share::activity_pj, &Share::rest_pj})
      this->*figure += more.*figure;
    return *this;
  }
};

Share share_of(const std::string& name, const Netlist& netlist, const ModelRun::Region& counted,
               const RegionAtGates& measured) {
  using Kind = Netlist::Part::Kind;
  const bool is_block = name != component::kBus && name != component::kPolyRam;
  Share share{counted.components.at(name).busy_cycles, counted.components.at(name).activity,
              counted.components.at(name).events};
  double blocks_cycles = 0;
  for (const Netlist::Part& part : netlist.parts) {
    const bool counts = part.kind == Kind::control && part.component != component::kBus &&
                        part.component != component::kPolyRam;
    if (counts) blocks_cycles += counted.components.at(part.component).busy_cycles;
  }
  for (std::size_t i = 0; i < netlist.parts.size(); ++i) {
    const auto& [owner, kind] = netlist.parts[i];
    const auto [clock_pj, logic_pj] = measured.parts[i];
    if (kind == Kind::top) {
      // The clock's trunk runs for whichever block is busy, and the top's gates join the slots'
      // ports.
      if (is_block) share.cycles_pj += clock_pj * share.busy_cycles / blocks_cycles;
      if (name == component::kPolyRam) share.activity_pj += logic_pj;
    } else if (owner == component::kBus) {
      // The bus carries the CPU's accesses, and otherwise the controller's.
      if (name == owner) share.activity_pj += measured.in_accesses_pj[i];
      if (name == kController)
        share.activity_pj += clock_pj + logic_pj - measured.in_accesses_pj[i];
    } else if (owner == name && kind != Kind::control) {
      share.rest_pj += clock_pj + logic_pj;
    } else if (owner == name) {
      (is_block ? share.cycles_pj : share.activity_pj) += clock_pj;
      (is_block && name != kController ? share.cycles_pj : share.activity_pj) += logic_pj;
    }
  }
  return share;
}

struct Prices {
  double cycle_pj = 0, activity_pj = 0, event_pj = 0;

  [[nodiscard]] double of(const Share& share) const {
    return cycle_pj * share.busy_cycles + activity_pj * share.activity + event_pj * share.events;
  }
};

// Each price is its share of the energy over its count. Events have no share of their own, so least
// squares over the regions' relative errors moves some to them.
Prices prices_of(const std::vector<Share>& regions) {
  const auto ratio = [](double pj, double count) { return count == 0 ? 0 : pj / count; };
  Share all;
  for (const Share& region : regions) all += region;
  const Prices plain{ratio(all.cycles_pj, all.busy_cycles), ratio(all.activity_pj, all.activity)};
  double x = 0, y = 0, xx = 0, xy = 0, yy = 0;
  for (const Share& region : regions) {
    const double priced = ratio(plain.of(region), region.cycles_pj + region.activity_pj);
    const double events = ratio(region.events, region.cycles_pj + region.activity_pj);
    x += priced;
    y += events;
    xx += priced * priced;
    xy += priced * events;
    yy += events * events;
  }
  const double determinant = xx * yy - xy * xy;
  if (determinant <= 1e-6 * xx * yy) return plain;
  const double factor = (x * yy - y * xy) / determinant;
  const double event_pj = (y * xx - x * xy) / determinant;
  if (factor <= 0 || event_pj <= 0) return plain;
  return {factor * plain.cycle_pj, factor * plain.activity_pj, event_pj};
}

Finding finding_of(const ControlLogic& logic, const Netlist& netlist, const Circuit& circuit,
                   const Prices& prices, const CellLibrary& library) {
  Finding finding{blank_calibration(logic.declaration())};
  Calibration& calibration = finding.calibration;
  calibration.clock_pj = prices.cycle_pj / logic.slices;
  calibration.signals.at(ControlLogic::kActivity).toggle_pj = prices.activity_pj;
  calibration.signals.at(ControlLogic::kEvents).toggle_pj = prices.event_pj;
  calibration.fmax_mhz = 1000 / circuit.critical_path_ns;
  for (const Instance& instance : netlist.instances) {
    const auto& [owner, kind] = netlist.parts[netlist.part_of(instance.outputs.at(0))];
    const bool is_top = kind == Netlist::Part::Kind::top;
    if (logic.component != (is_top ? component::kPolyRam : owner)) continue;
    if (!is_top && kind != Netlist::Part::Kind::control) continue;
    calibration.area_ge += instance.cell->area / library.cells.at(library.nand).area / logic.slices;
    calibration.leakage_uw += instance.cell->leakage_nw / 1000 / logic.slices;
  }
  return finding;
}

// The error is that of the component's energy, to which its twins or memories add their true share.
void judge_region(Finding& finding, const Prices& prices, const ModelRun::Region& region,
                  const Share& share) {
  if (share.busy_cycles == 0 && share.activity == 0) return;
  const double gate_level_pj = share.cycles_pj + share.activity_pj + share.rest_pj;
  const double model_pj = prices.of(share) + share.rest_pj;
  const auto cycles = static_cast<double>(region.end - region.first);
  finding.accuracy.totals.push_back(
      {region.name, models::Operands::realistic, gate_level_pj / cycles, model_pj / cycles, NAN});
}

double memories_pj(const RegionAtGates& measured, const Netlist& netlist,
                   const Technology& technology) {
  double pj = 0;
  for (std::size_t i = 0; i < netlist.memories.size(); ++i) {
    const Netlist::Memory& memory = netlist.memories[i];
    // Which macro is cheapest depends on how many memories could share one.
    const auto alike = std::ranges::count_if(netlist.memories, [&](const Netlist::Memory& other) {
      return other.words == memory.words && other.read_data.size() == memory.read_data.size();
    });
    const MemoryCost cost =
        memory_cost(technology, {.words = memory.words,
                                 .bits = static_cast<unsigned>(memory.read_data.size()),
                                 .copies = static_cast<unsigned>(alike),
                                 .has_two_ports = memory.has_two_ports});
    const auto [reads, writes, pin_toggles] = measured.memories[i];
    pj += reads * cost.read_pj + writes * cost.write_pj + pin_toggles * cost.pin_toggle_pj;
  }
  return pj;
}

WholeCheck check_of(const ModelRuns& runs, std::size_t index, const RegionAtGates& measured,
                    const Netlist& netlist, const Technology& technology) {
  const ModelRun::Region& region = runs.judging.regions[index];
  WholeCheck check{.design = runs.label,
                   .region = region.name,
                   .memories_pj = memories_pj(measured, netlist, technology)};
  for (const auto [clock_pj, logic_pj] : measured.parts) check.gates_pj += clock_pj + logic_pj;
  for (const ControlLogic& logic : runs.judging.logic)
    check.model_pj += region.components.at(logic.component).dynamic_pj;
  return check;
}

}  // namespace

SubsystemFindings calibrate_subsystem(const ModelRuns& runs, const CellLibrary& library,
                                      const Technology* other, const ToolFolder& folder) {
  const Netlist netlist =
      synthesise_export(runs.training.sources, other != nullptr, library, folder);
  const Circuit circuit = analyse_circuit(netlist, library);
  const std::vector<RegionAtGates> trained = replay(netlist, circuit, runs.training);
  const std::vector<RegionAtGates> judged = replay(netlist, circuit, runs.judging);

  const Technology own = library_figures(library);
  SubsystemFindings result;
  for (const ControlLogic& logic : runs.training.logic) {
    std::vector<Share> shares(trained.size());
    for (std::size_t i = 0; i < trained.size(); ++i)
      shares[i] = share_of(logic.component, netlist, runs.training.regions[i], trained[i]);
    const Prices prices = prices_of(shares);
    Finding finding = finding_of(logic, netlist, circuit, prices, library);
    for (std::size_t i = 0; i < judged.size(); ++i) {
      const ModelRun::Region& region = runs.judging.regions[i];
      Share share = share_of(logic.component, netlist, region, judged[i]);
      if (logic.component == component::kPolyRam)
        share.rest_pj += memories_pj(judged[i], netlist, own);
      judge_region(finding, prices, region, share);
    }
    // The bundled firmware may leave a block unused, and then says nothing of its energy.
    if (finding.accuracy.totals.empty()) continue;
    finding.calibration.worst_error = std::abs(finding.accuracy.worst(models::Operands::realistic));
    result.findings.push_back(std::move(finding));
  }
  for (std::size_t i = 0; other != nullptr && i < judged.size(); ++i)
    result.checks.push_back(check_of(runs, i, judged[i], netlist, *other));
  return result;
}

}  // namespace ringvp::platform
