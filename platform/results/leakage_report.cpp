#include "platform/results/leakage_report.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/table.h"
#include "platform/results/acquisition_records.h"
#include "traces/formats/t_plot.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kMostPartings = 20;

// One check's result, for programs and for people.
struct CheckResult {
  bool leaks;
  json::object record;
  std::vector<std::string> lines;
};

void add_place(json::object& record, const std::optional<SourcePlace>& place) {
  const auto text = [](const std::string& name) {
    return name.empty() ? json::value(nullptr) : json::string(printable(name));
  };
  record["pc"] = place ? json::value(place->pc) : nullptr;
  record["function"] = text(place ? place->function : "");
  record["file"] = text(place ? place->file : "");
  record["line"] = place && place->line != 0 ? json::value(place->line) : nullptr;
}

CheckResult timing_result(const traces::TimingTest::Verdict& verdict) {
  CheckResult result{verdict.leaks,
                     {{"t", verdict.t},
                      {"threshold", verdict.threshold},
                      {"distance", verdict.distance},
                      {"distance_threshold", verdict.distance_threshold}}};
  json::array& groups = result.record["groups"].emplace_array();
  for (const auto& [moments, least, most] : verdict.groups) {
    result.lines.push_back(fmt::format("group {} takes {} cycles", groups.size(),
                                       least == most
                                           ? figure(least)
                                           : fmt::format("{} to {}, on average {},", figure(least),
                                                         figure(most), figure(moments.mean))));
    groups.push_back({{"count", static_cast<std::uint64_t>(moments.count)},
                      {"cycles", moments.mean},
                      {"min_cycles", least},
                      {"max_cycles", most}});
  }
  const auto& [first, second] = verdict.groups;
  if (first.min_cycles == second.max_cycles && first.max_cycles == second.min_cycles) {
    result.lines = {fmt::format("every execution takes {} cycles", figure(first.min_cycles))};
    return result;
  }
  result.lines.push_back(fmt::format(
      "|t| is {:.2f} against a threshold of {:.2f}; the distributions are {:.3f} apart against "
      "{:.3f}",
      std::abs(verdict.t), verdict.threshold, verdict.distance, verdict.distance_threshold));
  return result;
}

CheckResult flow_result(const traces::FlowTest& flow, DebugInfo& debug_info) {
  std::vector<traces::FlowTest::Parting> partings = flow.partings();
  CheckResult result{!partings.empty(),
                     {{"instructions", flow.instructions()}, {"differing", flow.differing()}}};
  add_place(result.record,
            partings.empty() ? std::nullopt : std::optional(debug_info.place_of(partings[0].pc)));
  result.lines.push_back(
      partings.empty()
          ? fmt::format("every execution follows the same {} instructions and their data addresses",
                        figure(flow.instructions()))
          : fmt::format("{} executions part from the first", figure(flow.differing())));
  json::array& places = result.record["places"].emplace_array();
  for (const auto& [pc, kind, instruction, executions] : partings) {
    if (places.size() == kMostPartings) {
      result.lines.push_back(fmt::format("and at {} more places", partings.size() - kMostPartings));
      break;
    }
    const bool branch = kind == traces::FlowTest::Parting::Kind::branch;
    json::object place{{"kind", branch ? "branch" : "address"},
                       {"instruction", instruction},
                       {"executions", executions}};
    add_place(place, debug_info.place_of(pc));
    places.push_back(std::move(place));
    std::string where;
    for (const SourcePlace& call : debug_info.places_of(pc)) {
      where += (where.empty() ? "" : ", inlined in ") + printable(call.text());
    }
    result.lines.push_back(fmt::format("{} at {} in {}", figure(executions),
                                       branch ? "a branch" : "a data address", where));
  }
  return result;
}

CheckResult power_result(const PowerVerdict& verdict, const Acquisition::Tally& tally,
                         DebugInfo& debug_info) {
  const bool leaks = !verdict.sources.empty();
  const auto place_of = [&](std::optional<std::uint32_t> pc) {
    return pc ? std::optional(debug_info.place_of(*pc)) : std::nullopt;
  };
  CheckResult result{leaks,
                     {{"samples", tally.samples},
                      {"max_t", verdict.max_t},
                      {"max_t_cycle", verdict.max_t_cycle},
                      {"threshold", verdict.threshold},
                      {"component", leaks ? json::value(verdict.sources[0].component) : nullptr},
                      {"padded", tally.padded},
                      {"overruns", tally.overruns},
                      {"clipped", tally.clipped}}};
  add_place(result.record, place_of(leaks ? verdict.sources[0].pc : std::nullopt));
  result.lines.push_back(fmt::format(
      "|t| reaches {:.2f} in cycle {}, against a threshold of {:.2f} for {} samples", verdict.max_t,
      figure(verdict.max_t_cycle), verdict.threshold, figure(tally.samples)));
  json::object& components = result.record["components"].emplace_object();
  for (const auto& [component, samples, max_t, cycle, pc] : verdict.sources) {
    json::object record{{"leaking_samples", samples}, {"max_t", max_t}, {"max_t_cycle", cycle}};
    add_place(record, place_of(pc));
    components[component] = std::move(record);
    result.lines.push_back(fmt::format("{} leaks in {}, with |t| up to {:.2f} in cycle {}{}",
                                       component, counted(samples, "sample"), max_t, figure(cycle),
                                       pc ? ", in " + printable(place_of(pc)->text()) : ""));
  }
  if (tally.padded + tally.overruns + tally.clipped != 0) {
    result.lines.push_back(
        fmt::format("{} traces are padded with zeros and {} cut; {} samples are clipped",
                    figure(tally.padded), figure(tally.overruns), figure(tally.clipped)));
  }
  return result;
}

// A verdict of no leak must never come from having nothing to compare.
void require_enough(Checks checks, const LeakageChecks& tests, std::uint64_t count) {
  const auto [first, second] = tests.group_sizes();
  if (checks.need_groups() && std::min(first, second) < 2) {
    throw InputError(
        "each group needs at least 2 executions, but group 0 has {} and group 1 has {}; draw "
        "'group' at random for each, and raise --count",
        first, second);
  }
  if (count < 2) throw InputError("the flow check needs at least 2 executions, but has {}", count);
}

std::string title_of(const Simulation& simulation, const Acquisition& acquisition) {
  return acquisition.plan().region + " on " + printable(simulation.design().name);
}

void add_check(LeakageReport& report, const char* name, const CheckResult& result) {
  report.leaks |= result.leaks;
  json::object& check = report.record[name].emplace_object();
  check["leaks"] = result.leaks;
  check.insert(result.record.begin(), result.record.end());
  std::string head = fmt::format("{:8}{}", name, result.leaks ? "LEAKS" : "passes");
  for (const std::string& line : result.lines) {
    report.text += fmt::format("{:16}{}\n", std::exchange(head, ""), line);
  }
}

}  // namespace

LeakageReport leakage_report(Simulation& simulation, const Acquisition& acquisition,
                             const LeakageChecks& tests) {
  const Checks checks = tests.checks();
  const Acquisition::Tally& tally = acquisition.tally();
  require_enough(checks, tests, tally.count);
  LeakageReport report{.record = acquisition_record(simulation, acquisition),
                       .text = fmt::format("{}: {} executions\n\n",
                                           title_of(simulation, acquisition), figure(tally.count))};
  report.record.insert({{"count", tally.count},
                        {"leaks", false},
                        {"timing", nullptr},
                        {"flow", nullptr},
                        {"power", nullptr}});
  if (checks.timing) add_check(report, "timing", timing_result(tests.timing()));
  if (checks.flow) add_check(report, "flow", flow_result(tests.flow(), simulation.debug_info()));
  if (checks.power) {
    report.power = tests.power();
    add_check(report, "power", power_result(*report.power, tally, simulation.debug_info()));
  }
  report.record["leaks"] = report.leaks;
  return report;
}

std::string leakage_plot(const Simulation& simulation, const Acquisition& acquisition,
                         const PowerVerdict& verdict) {
  return traces::t_plot(fmt::format("Leakage of {}, {} traces", title_of(simulation, acquisition),
                                    figure(acquisition.tally().count)),
                        verdict.t, verdict.threshold, acquisition.plan().sampling);
}

}  // namespace ringvp::platform
