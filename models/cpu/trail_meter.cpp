#include "models/cpu/trail_meter.h"

#include <cstring>

namespace ringvp::models {

TrailMeter::TrailMeter(Probes probes, CpuVariant variant)
    : probes_(probes),
      variant_(variant),
      records_([this](const RunSteps& run) { return record_of(run); }, nullptr) {}

TrailMeter::Record TrailMeter::record_of(const RunSteps& run) const {
  Record record{RunOutline(run), run.cycles(), run.steps[0].fetch_cycles};
  for_each_fixed_cost(run, prices_, variant_,
                      [&](std::size_t /*step*/, CpuProbe probe, Cycles cycle, std::uint64_t cost) {
                        if (cost == 0) return;
                        std::vector<std::uint32_t>& fixed = record.fixed[index_of(probe)];
                        fixed.resize((run.cycles() + kGroup - 1) / kGroup * kGroup);
                        fixed[cycle] += cost;
                      });
  for_each_data_cost(run, Grain::by_cycle,
                     [&](std::size_t /*step*/, CpuProbe probe, Cycles cycle, DataCost cost) {
                       record.terms.push_back(
                           {cost, static_cast<std::uint32_t>(index_of(probe) * kStride + cycle)});
                     });
  return record;
}

void TrailMeter::read(const Trail& trail) {
  std::array<std::uint32_t*, 3> heard{};
  WirePrices prices;
  for (std::size_t i = 0; i < probes_.size(); ++i) {
    traces::ProbeListener* listener = probes_[i]->listener();
    if (listener == nullptr) continue;
    // A register takes its value in the cycle after its instruction.
    const auto [weights, cycles] = listener->sums(*probes_[i], trail.first, trail.cycles + 1);
    if (cycles == nullptr) return;
    heard[i] = cycles;
    for (std::size_t signal = 0; signal < weights.size(); ++signal)
      prices.set(static_cast<CpuProbe>(i), signal, weights[signal]);
  }
  if (std::exchange(prices_, prices) != prices) records_.retire_all();

  sum_up(trail);
  for (std::size_t i = 0; i < heard.size(); ++i) {
    std::uint32_t* const fixed = &sums_->fixed[i * kStride];
    std::uint32_t* const of_data = &sums_->of_data[i * kStride];
    if (heard[i] != nullptr) {
      for (Cycles cycle = 0; cycle <= trail.cycles; ++cycle)
        heard[i][cycle] += fixed[cycle] + of_data[cycle];
    }
    std::fill_n(fixed, trail.cycles + 1, 0);
    std::fill_n(of_data, trail.cycles + 1, 0);
  }
}

void TrailMeter::sum_up(const Trail& trail) {
  TrailPricer pricer(trail, prices_, sums_->costs);
  std::uint32_t* fixed = sums_->fixed.data();
  std::uint32_t* of_data = sums_->of_data.data();
  records_.read(trail, [&](const Record& run, std::size_t index) {
    for (std::size_t i = 0; i < run.fixed.size(); ++i) {
      const std::span<const std::uint32_t> costs = run.fixed[i];
      for (std::size_t group = 0; group < costs.size(); group += kGroup)
        std::memcpy(fixed + i * kStride + group, &costs[group], kGroup * sizeof costs[0]);
    }
    of_data[run.first_issued] += pricer.enter(run.outline, index);
    for (const auto [cost, target] : run.terms) of_data[target] += pricer[cost];
    fixed += run.cycles;
    of_data += run.cycles;
  });
}

}  // namespace ringvp::models
