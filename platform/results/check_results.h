#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/base/json.h"
#include "platform/simulation/acquisition/leakage_checks.h"

namespace ringvp::platform {

// One leakage check's result, for programs and for people.
struct CheckResult {
  bool leaks;
  json::object record;
  std::vector<std::string> lines;
  std::optional<std::string> doubt;  // This says why the check could not have failed.
};

using GroupSizes = std::array<std::uint64_t, 2>;

CheckResult timing_result(const traces::TimingTest::Verdict& verdict);
CheckResult flow_result(const traces::FlowTest& flow, std::uint64_t executions, GroupSizes groups,
                        DebugInfo& debug_info);
CheckResult power_result(const PowerVerdict& verdict, const Acquisition::Tally& tally,
                         GroupSizes groups, DebugInfo& debug_info);
// `extent` is what was checked, such as "3 executions".
CheckResult secrets_result(const SecretCheck& check, const std::string& extent);

}  // namespace ringvp::platform
