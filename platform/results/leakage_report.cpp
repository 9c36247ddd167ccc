#include "platform/results/leakage_report.h"

#include <fmt/format.h>
#include <algorithm>
#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/table.h"
#include "platform/results/acquisition_records.h"
#include "platform/results/check_results.h"
#include "traces/formats/t_plot.h"

namespace ringvp::platform {
namespace {

// A verdict of no leak must never come from having nothing to compare.
void require_enough(Checks checks, const LeakageChecks& tests, std::uint64_t count) {
  const auto [first, second] = tests.group_sizes();
  if (checks.need_groups() && std::min(first, second) < 2) {
    throw InputError(
        "each group needs at least 2 executions, but group 0 has {} and group 1 has {}; draw "
        "'group' at random for each, and raise --count",
        first, second);
  }
  if (checks.flow && count < 2)
    throw InputError("the flow check needs at least 2 executions, but has {}", count);
}

std::string title_of(const Simulation& simulation, const Acquisition& acquisition) {
  return acquisition.plan().region + " on " + printable(simulation.design().name);
}

void add_check(LeakageReport& report, const char* name, CheckResult result) {
  const bool is_unsure = result.doubt && !result.leaks;
  report.leaks |= result.leaks;
  if (is_unsure)
    report.unsure.push_back(fmt::format("{} gives no verdict: {}", name, *result.doubt));
  report.record["leaks"] = report.leaks;
  report.record["conclusive"] = report.leaks || report.unsure.empty();
  json::object& check = report.record[name].emplace_object();
  check["leaks"] = result.leaks;
  check["conclusive"] = !is_unsure;
  check.insert(result.record.begin(), result.record.end());
  if (is_unsure) result.lines = {*result.doubt};
  std::string head = fmt::format("{:8}{}", name,
                                 result.leaks ? "LEAKS"
                                 : is_unsure  ? "UNSURE"
                                              : "passes");
  for (const std::string& line : result.lines) {
    report.text += fmt::format("{:16}{}\n", std::exchange(head, ""), line);
  }
}

LeakageReport empty_report(json::object record, std::uint64_t count, const std::string& heading) {
  record.insert({{"count", count},
                 {"leaks", false},
                 {"conclusive", true},
                 {"timing", nullptr},
                 {"flow", nullptr},
                 {"power", nullptr},
                 {"secrets", nullptr}});
  return {.record = std::move(record), .text = heading + "\n\n"};
}

}  // namespace

LeakageReport leakage_report(Simulation& simulation, const Acquisition& acquisition,
                             const LeakageChecks& tests) {
  const Checks checks = tests.checks();
  const Acquisition::Tally& tally = acquisition.tally();
  const GroupSizes groups = tests.group_sizes();
  DebugInfo& debug_info = simulation.debug_info();
  require_enough(checks, tests, tally.count);
  const std::string executions = counted(tally.count, "execution");
  LeakageReport report =
      empty_report(acquisition_record(simulation, acquisition.plan()), tally.count,
                   title_of(simulation, acquisition) + ": " + executions);
  if (checks.timing) add_check(report, "timing", timing_result(tests.timing()));
  if (checks.flow)
    add_check(report, "flow", flow_result(tests.flow(), tally.count, groups, debug_info));
  if (checks.power) {
    report.power = tests.power();
    add_check(report, "power", power_result(*report.power, tally, groups, debug_info));
  }
  const std::optional<SecretCheck>& secrets = tests.secrets();
  if (secrets && (secrets->had_a_secret() || checks.secrets == Checks::Secrets::yes))
    add_check(report, "secrets", secrets_result(*secrets, executions));
  return report;
}

LeakageReport whole_run_report(const Simulation& simulation, const SecretCheck& secrets,
                               const Exit& exit) {
  LeakageReport report = empty_report(acquisition_record(simulation, {}), 1,
                                      "the whole run on " + printable(simulation.design().name));
  report.record["region"] = nullptr;
  CheckResult result = secrets_result(secrets, "the run");
  if (exit.status() != 0)
    result.doubt = "the firmware did not come to a good end; if it has none, name a --region";
  add_check(report, "secrets", std::move(result));
  return report;
}

std::string leakage_plot(const Simulation& simulation, const Acquisition& acquisition,
                         const PowerVerdict& verdict) {
  return traces::t_plot(fmt::format("Leakage of {}, {} traces", title_of(simulation, acquisition),
                                    figure(acquisition.tally().count)),
                        verdict.t, verdict.threshold, acquisition.plan().sampling);
}

}  // namespace ringvp::platform
