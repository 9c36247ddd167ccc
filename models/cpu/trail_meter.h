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
  struct Record {
    RunIssues issues;
    // Each probe's fixed costs, cycle by cycle, in whole groups. One that has none is empty.
    std::array<std::vector<std::uint32_t>, 3> fixed;
  };
  static constexpr std::size_t kGroup = 8;

  [[nodiscard]] Record record_of(const RunSteps& run) const;

  Probes probes_;
  CpuVariant variant_;
  WirePrices prices_;
  RunRecords<Record> records_;
  // What has no listener goes here.
  std::vector<std::uint32_t> unheard_ = std::vector<std::uint32_t>(2 * WireLog::kCycles);
};

}  // namespace ringvp::models
