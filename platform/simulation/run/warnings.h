#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "platform/simulation/run/call_site.h"
#include "platform/simulation/run/run_observer.h"

namespace ringvp::platform {

// A run's warnings. Each is told once; repeats of one kind at one place in the source are counted.
class Warnings {
 public:
  Warnings(DebugInfo& debug_info, const std::vector<RunObserver*>& observers)
      : debug_info_(debug_info), observers_(observers) {}

  void add(const Warning& warning);
  void misuse(Cycles at, std::string_view kind, const std::string& message, const CallSite& site);
  // The last says how many were left out, if any were.
  std::vector<Warning> finish();

 private:
  static constexpr std::size_t kMostWarnings = 1000;
  static constexpr std::size_t kMostSites = 16 * kMostWarnings;

  DebugInfo& debug_info_;
  const std::vector<RunObserver*>& observers_;
  std::vector<Warning> warnings_;
  std::uint64_t left_out_ = 0;
  // Both give an index. The first spares a backtrace; the second joins the copies of a line in an
  // unrolled loop.
  std::map<std::tuple<std::string, std::uint32_t, std::uint32_t>, std::size_t> by_address_;
  std::map<std::string, std::size_t> by_source_;
};

}  // namespace ringvp::platform
