#pragma once

#include "models/cpu/run_prices.h"

namespace ringvp::models {

// Reports trails to the listeners of the core's probes, who all take weighted sums.
class TrailMeter {
 public:
  using Probes = std::array<const traces::Probe*, 3>;  // by CpuProbe

  TrailMeter(Probes probes, CpuVariant variant);
  void read(const Trail& trail);

 private:
  static constexpr std::size_t kGroup = 8;
  // Each probe's cycles have so much room in `Sums`, which allows whole groups past a trail's end.
  static constexpr std::size_t kStride = WireLog::kCycles + 2 * kGroup;

  struct Term {
    DataCost cost;
    std::uint32_t target;  // in `Sums`, from the run's first cycle
  };
  struct Record {
    RunOutline outline;
    Cycles cycles, first_issued;
    // Each probe's fixed costs, cycle by cycle, in whole groups. One that has none is empty.
    std::array<std::vector<std::uint32_t>, 3> fixed;
    std::vector<Term> terms;
  };
  // Fixed costs are only stored, since the host is slow to read again what overlaps a store.
  struct Sums {
    LogCosts costs;
    std::array<std::uint32_t, 3 * kStride> fixed, of_data;
  };

  [[nodiscard]] Record record_of(const RunSteps& run) const;
  void sum_up(const Trail& trail);

  Probes probes_;
  CpuVariant variant_;
  WirePrices prices_;
  RunRecords<Record> records_;
  std::unique_ptr<Sums> sums_ = std::make_unique<Sums>();
};

}  // namespace ringvp::models
