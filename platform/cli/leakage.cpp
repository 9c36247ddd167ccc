#include <algorithm>

#include "platform/base/input_error.h"
#include "platform/base/progress.h"
#include "platform/base/spelling.h"
#include "platform/base/table.h"
#include "platform/cli/acquisition_options.h"
#include "platform/cli/shared_options.h"
#include "platform/simulation/acquisition/leakage_checks.h"
#include "platform/simulation/acquisition/selection.h"
#include "traces/formats/t_plot.h"

namespace ringvp {
namespace {

// Each sample takes 32 bytes of sums, and 16 more for each component.
constexpr std::uint64_t kMostTestedSamples = 1 << 23;
constexpr std::size_t kMostPartings = 20;

// One check's result, for programs and for people.
struct Finding {
  bool leaks;
  json::object record;
  std::vector<std::string> lines;
};

Checks checks_from(const Arguments& arguments) {
  const std::string list = arguments.text("check", "all");
  Checks checks;
  const std::vector<std::string> words = words_of(list);
  bool known = !words.empty();
  for (const std::string& word : words) {
    checks.timing |= word == "timing" || word == "all";
    checks.flow |= word == "flow" || word == "all";
    checks.power |= word == "power" || word == "all";
    known &= word == "timing" || word == "flow" || word == "power" || word == "all";
  }
  if (!known) throw InputError("--check cannot be '{}'; it takes any of timing,flow,power", list);
  if (arguments.has("plot") && !checks.power) throw InputError("--plot needs the power check");
  if (arguments.has("plot") && extension_of(arguments.text("plot")) != ".svg") {
    throw InputError("--plot {}: the plot is SVG, so its name must end in .svg",
                     arguments.text("plot"));
  }
  return checks;
}

void add_place(json::object& record, const std::optional<SourcePlace>& place) {
  const auto text = [](const std::string& name) {
    return name.empty() ? json::value(nullptr) : json::string(printable(name));
  };
  record["pc"] = place ? json::value(place->pc) : nullptr;
  record["function"] = text(place ? place->function : "");
  record["file"] = text(place ? place->file : "");
  record["line"] = place && place->line != 0 ? json::value(place->line) : nullptr;
}

Finding timing_finding(const TimingTest::Verdict& verdict) {
  Finding finding{verdict.leaks,
                  {{"t", verdict.t},
                   {"threshold", verdict.threshold},
                   {"distance", verdict.distance},
                   {"distance_threshold", verdict.distance_threshold}}};
  json::array& groups = finding.record["groups"].emplace_array();
  for (const auto& [moments, least, most] : verdict.groups) {
    finding.lines.push_back(fmt::format("group {} takes {} cycles", groups.size(),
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
    finding.lines = {fmt::format("every execution takes {} cycles", figure(first.min_cycles))};
    return finding;
  }
  finding.lines.push_back(fmt::format(
      "|t| is {:.2f} against a threshold of {:.2f}; the distributions are {:.3f} apart against "
      "{:.3f}",
      std::abs(verdict.t), verdict.threshold, verdict.distance, verdict.distance_threshold));
  return finding;
}

Finding flow_finding(const FlowTest& flow, DebugInfo& debug_info) {
  std::vector<FlowTest::Parting> partings = flow.partings();
  Finding finding{!partings.empty(),
                  {{"instructions", flow.instructions()}, {"differing", flow.differing()}}};
  add_place(finding.record,
            partings.empty() ? std::nullopt : std::optional(debug_info.place_of(partings[0].pc)));
  finding.lines.push_back(
      partings.empty()
          ? fmt::format("every execution follows the same {} instructions and their data addresses",
                        figure(flow.instructions()))
          : fmt::format("{} executions part from the first", figure(flow.differing())));
  json::array& places = finding.record["places"].emplace_array();
  for (const auto& [pc, kind, instruction, executions] : partings) {
    if (places.size() == kMostPartings) {
      finding.lines.push_back(
          fmt::format("and at {} more places", partings.size() - kMostPartings));
      break;
    }
    const bool branch = kind == FlowTest::Parting::Kind::branch;
    json::object place{{"kind", branch ? "branch" : "address"},
                       {"instruction", instruction},
                       {"executions", executions}};
    add_place(place, debug_info.place_of(pc));
    places.push_back(std::move(place));
    std::string where;
    for (const SourcePlace& call : debug_info.places_of(pc)) {
      where += (where.empty() ? "" : ", inlined in ") + printable(call.text());
    }
    finding.lines.push_back(fmt::format("{} at {} in {}", figure(executions),
                                        branch ? "a branch" : "a data address", where));
  }
  return finding;
}

Finding power_finding(const PowerVerdict& verdict, const Acquisition::Tally& tally,
                      DebugInfo& debug_info) {
  const bool leaks = !verdict.sources.empty();
  const auto place_of = [&](std::optional<std::uint32_t> pc) {
    return pc ? std::optional(debug_info.place_of(*pc)) : std::nullopt;
  };
  Finding finding{leaks,
                  {{"samples", tally.samples},
                   {"max_t", verdict.max_t},
                   {"max_t_cycle", verdict.max_t_cycle},
                   {"threshold", verdict.threshold},
                   {"component", leaks ? json::value(verdict.sources[0].component) : nullptr},
                   {"padded", tally.padded},
                   {"overruns", tally.overruns},
                   {"clipped", tally.clipped}}};
  add_place(finding.record, place_of(leaks ? verdict.sources[0].pc : std::nullopt));
  finding.lines.push_back(fmt::format(
      "|t| reaches {:.2f} in cycle {}, against a threshold of {:.2f} for {} samples", verdict.max_t,
      figure(verdict.max_t_cycle), verdict.threshold, figure(tally.samples)));
  json::object& components = finding.record["components"].emplace_object();
  for (const auto& [component, samples, max_t, cycle, pc] : verdict.sources) {
    json::object record{{"leaking_samples", samples}, {"max_t", max_t}, {"max_t_cycle", cycle}};
    add_place(record, place_of(pc));
    components[component] = std::move(record);
    finding.lines.push_back(fmt::format("{} leaks in {}, with |t| up to {:.2f} in cycle {}{}",
                                        component, counted(samples, "sample"), max_t, figure(cycle),
                                        pc ? ", in " + printable(place_of(pc)->text()) : ""));
  }
  if (tally.padded + tally.overruns + tally.clipped != 0) {
    finding.lines.push_back(
        fmt::format("{} traces are padded with zeros and {} cut; {} samples are clipped",
                    figure(tally.padded), figure(tally.overruns), figure(tally.clipped)));
  }
  return finding;
}

// A verdict of no leak must never come from having nothing to compare.
void require_enough(Checks checks, const LeakageChecks& results, std::uint64_t count) {
  const auto [first, second] = results.group_sizes();
  if (checks.need_groups() && std::min(first, second) < 2) {
    throw InputError(
        "each group needs at least 2 executions, but group 0 has {} and group 1 has {}; draw "
        "'group' at random for each, and raise --count",
        first, second);
  }
  if (count < 2) throw InputError("the flow check needs at least 2 executions, but has {}", count);
}

int test_leakage(const Arguments& arguments) {
  const Checks checks = checks_from(arguments);
  Results results(arguments);
  std::optional<OutputFile> plot;
  if (arguments.has("plot")) plot.emplace(arguments.text("plot"));
  Console console(stderr);
  Workload workload = acquisition_workload(arguments);
  workload.activity = checks.power;
  Simulation simulation(design_from(arguments), workload, console);
  AcquisitionPlan plan = plan_from(arguments, simulation);
  std::optional<Progress> progress(std::in_place, "executions", plan.count, arguments.has("quiet"));
  if (!checks.power) plan.components.clear();
  plan.split = Meter::Split::by_component;
  plan.most_samples = kMostTestedSamples;
  plan.on_execution = [&] { progress->advance(); };
  Acquisition acquisition(simulation, plan);
  LeakageChecks tests(simulation, plan, checks);

  const Outcome outcome = acquisition.run(tests);
  progress.reset();
  const Acquisition::Tally& tally = acquisition.tally();
  const int status = explain_end(outcome, acquisition, "the verdicts rest on");
  require_enough(checks, tests, tally.count);

  std::array<std::pair<const char*, std::optional<Finding>>, 3> findings = {
      {{"timing", {}}, {"flow", {}}, {"power", {}}}};
  const std::string subject = plan.region + " on " + printable(simulation.design().name);
  if (checks.timing) findings[0].second = timing_finding(tests.timing());
  if (checks.flow) findings[1].second = flow_finding(tests.flow(), simulation.debug_info());
  if (checks.power) {
    const PowerVerdict verdict = tests.power();
    findings[2].second = power_finding(verdict, tally, simulation.debug_info());
    if (plot) {
      deliver(*plot, t_plot(fmt::format("Leakage of {}, {} traces", subject, figure(tally.count)),
                            verdict.t, verdict.threshold, plan.sampling));
    }
  }

  const bool leaks = std::ranges::any_of(
      findings, [](const auto& named) { return named.second && named.second->leaks; });
  json::object record = acquisition_record(simulation, acquisition);
  record.insert({{"count", tally.count}, {"leaks", leaks}});
  std::string text = fmt::format("{}: {} executions\n\n", subject, figure(tally.count));
  for (const auto& [name, finding] : findings) {
    record[name] = nullptr;
    if (!finding) continue;
    json::object& check = record[name].emplace_object();
    check["leaks"] = finding->leaks;
    check.insert(finding->record.begin(), finding->record.end());
    std::string head = fmt::format("{:8}{}", name, finding->leaks ? "LEAKS" : "passes");
    for (const std::string& line : finding->lines) {
      text += fmt::format("{:16}{}\n", std::exchange(head, ""), line);
    }
  }
  results.publish(text, json_report(record));
  return status != 0 ? status : leaks ? 1 : 0;
}

}  // namespace

Command leakage_command() {
  return {"leakage",
          "[ELF] [-- ARGS]",
          "Test a region for leaks through timing, control flow and power.",
          "Firmware attaches `group`, 0 or 1 at random, to each execution. Without an ELF or "
          "arguments, the bundled firmware runs `campaign` on the region. The exit status is 1 if "
          "a check finds a leak.",
          acquisition_options({{"check", "LIST", "Any of timing,flow,power (default: all)."},
                               {"plot", "FILE", "Draw the power check's t over time, as SVG."}}),
          {"ringvp leakage --region decrypt --count 1000 --plot t.svg",
           "ringvp leakage firmware.elf --region verify --count 200 --check timing,flow"},
          test_leakage};
}

}  // namespace ringvp
