#include "models/cpu/run_prices.h"

namespace ringvp::models {
namespace {

// The cycle in which a taken branch's ports turn to the instruction that it drops.
Cycles dropped_at(const BlockStep& branch) {
  return branch.cycles + branch.fetch_cycles + branch.work_cycles + timing::kTakenBranchExtra - 1;
}

std::uint32_t reads_before(const BlockStep& step) {
  return step.counts.basic.ram_reads + step.counts.basic.flash_reads;
}

}  // namespace

void WirePrices::set(CpuProbe probe, std::size_t signal, std::uint64_t price) {
  if (probe == CpuProbe::core && signal >= kFirstPhase) {
    phases[signal - kFirstPhase] = price;
  } else {
    wires[std::ranges::find(kWires, probe, &WireSpec::probe) - kWires.begin() + signal] = price;
  }
}

void for_each_fixed_cost(const RunSteps& run, const WirePrices& prices, CpuVariant variant,
                         const FixedCost& visit) {
  for (std::size_t i = 0; i < run.steps.size(); ++i) {
    const BlockStep& step = run.steps[i];
    const BlockStep& next = (&step)[1];
    const Op op = step.instruction.op;
    const Cycles issued = step.cycles + step.fetch_cycles;
    const bool is_taken = run.ends_taken && i + 1 == run.steps.size();
    const auto count = [&](Wire wire, Cycles cycle, unsigned amount) {
      if (amount != 0) visit(i, kWires[index_of(wire)].probe, cycle, prices[wire] * amount);
    };

    visit(i, CpuProbe::core, issued, prices.of_fetch(step.fetched, step.fetch()));
    count(Wire::compressed, issued, length_of(step.bits) == 2 ? 1 : 0);
    for (std::size_t p = 0; p < kPhases.size(); ++p) {
      const Phase& phase = kPhases[p];
      if (phase.of != energy_class_of(op) && !(is_taken && phase.of == EnergyClass::taken_branch))
        continue;
      for (unsigned cycle = 0; cycle < phase.cycles_in(variant); ++cycle)
        visit(i, CpuProbe::core, issued + phase.first + cycle, prices.phases[p]);
    }
    if (is_taken)
      visit(i, CpuProbe::core, dropped_at(step), prices.of_fetch(step.fetch(), run.last_fetch()));

    const unsigned loads = effect_of(op) == Effect::load ? 1 : 0;
    count(step.loads_from_flash() ? Wire::flash_reads : Wire::ram_reads, step.cycles, loads);
    count(Wire::ram_writes, step.cycles, is_store(op) ? 1 : 0);
    const Wire fetches = step.is_in_flash ? Wire::flash_reads : Wire::ram_reads;
    const unsigned late = reads_before(next) - reads_before(step) - loads - step.early_fetches;
    count(fetches, step.cycles, step.early_fetches);
    count(fetches, (is_taken ? run.cycles() : next.cycles) - 1,
          late + (is_taken ? step.taken_fetches : 0));
  }
}

RunIssues::RunIssues(const RunSteps& run)
    : first(run.steps[0].fetch()), last(run.last_fetch()), cycles(run.cycles()) {
  for (const BlockStep& step : run.steps) {
    const auto start = static_cast<std::uint16_t>(step.cycles);
    const std::uint16_t issued = start + step.fetch_cycles, end = issued + step.work_cycles;
    const std::uint8_t mask = step.instruction.rd != 0 ? 0xff : 0;
    issues.push_back({start, issued, end, step.multiplicand_cycles, mask,
                      accesses_memory(step.instruction.op), is_store(step.instruction.op)});
  }
  if (!run.ends_taken) return;
  const auto dropped = static_cast<std::uint16_t>(dropped_at(run.steps.back()));
  issues.push_back({dropped, dropped, dropped});
}

}  // namespace ringvp::models
