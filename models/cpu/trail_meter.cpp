#include "models/cpu/trail_meter.h"

namespace ringvp::models {

TrailMeter::TrailMeter(Probes probes, CpuVariant variant)
    : probes_(probes),
      variant_(variant),
      records_([this](const RunSteps& run) { return record_of(run); }, nullptr) {}

TrailMeter::Record TrailMeter::record_of(const RunSteps& run) const {
  Record record{RunIssues(run)};
  for_each_fixed_cost(run, prices_, variant_,
                      [&](std::size_t /*step*/, CpuProbe probe, Cycles cycle, std::uint64_t cost) {
                        if (cost == 0) return;
                        std::vector<std::uint32_t>& fixed = record.fixed[index_of(probe)];
                        fixed.resize((run.cycles() + kGroup - 1) / kGroup * kGroup);
                        fixed[cycle] += cost;
                      });
  return record;
}

void TrailMeter::read(const Trail& trail) {
  std::array<std::uint32_t*, 3> sums{};
  WirePrices prices;
  for (std::size_t i = 0; i < probes_.size(); ++i) {
    traces::ProbeListener* listener = probes_[i]->listener();
    sums[i] = unheard_.data();
    if (listener == nullptr) continue;
    // A register takes its value in the cycle after its instruction.
    const auto [weights, cycles] = listener->sums(*probes_[i], trail.first, trail.cycles + 1);
    if (cycles == nullptr) return;
    sums[i] = cycles;
    for (std::size_t signal = 0; signal < weights.size(); ++signal)
      prices.set(static_cast<CpuProbe>(i), signal, weights[signal]);
  }
  if (std::exchange(prices_, prices) != prices) records_.retire_all();

  TrailPricer pricer(trail, prices);
  std::size_t first_cycle = 0;
  records_.read(trail, [&](const Record& run, std::size_t index) {
    std::uint32_t* const core = sums[index_of(CpuProbe::core)] + first_cycle;
    std::uint32_t* const ram = sums[index_of(CpuProbe::ram)] + first_cycle;
    for (std::size_t i = 0; i < sums.size(); ++i) {
      static_assert(kGroup <= traces::Column::kSlack);
      for (std::size_t group = 0; group < run.fixed[i].size(); group += kGroup) {
        std::array<std::uint32_t, kGroup> costs;
        std::copy_n(&run.fixed[i][group], kGroup, costs.begin());
        std::uint32_t* const cycles = sums[i] + first_cycle + group;
        for (std::size_t cycle = 0; cycle < kGroup; ++cycle) cycles[cycle] += costs[cycle];
      }
    }
    core[run.issues.issues[0].issued] += pricer.enter(run.issues);
    for (const RunIssues::Issue issue : run.issues.issues) {
      const IssueCosts costs = pricer.price(issue, index++);
      core[issue.issued] += costs.operands;
      core[issue.end - 1] += costs.result;
      core[issue.end] += costs.overwritten_register;
      for (unsigned left = issue.multiplicand_cycles; left != 0; --left)
        core[issue.end - left] += costs.multiplicand;
      if (!issue.accesses) continue;
      core[issue.start + (issue.stores ? 0 : 1)] += costs.memory_data;
      ram[issue.start] += costs.ram;
    }
    first_cycle += run.issues.cycles;
  });
}

}  // namespace ringvp::models
