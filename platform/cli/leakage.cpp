#include <algorithm>

#include "platform/base/input_error.h"
#include "platform/base/progress.h"
#include "platform/cli/acquisition_options.h"
#include "platform/cli/run_summary.h"
#include "platform/cli/shared_options.h"
#include "platform/results/leakage_report.h"
#include "platform/simulation/acquisition/leakage_checks.h"
#include "platform/simulation/acquisition/selection.h"

namespace ringvp::platform {
namespace {

// Each sample takes 32 bytes of sums, and 16 more for each component.
constexpr std::uint64_t kMostTestedSamples = 1 << 23;

Checks checks_from(const Arguments& arguments) {
  const std::string list = arguments.text("check", "all");
  Checks checks;
  const std::vector<std::string> words = words_of(list);
  bool known = !words.empty();
  for (const std::string& word : words) {
    checks.timing |= word == "timing" || word == "all";
    checks.flow |= word == "flow" || word == "all";
    checks.power |= word == "power" || word == "all";
    checks.secrets = std::max(checks.secrets, word == "secrets" ? Checks::Secrets::yes
                                              : word == "all"   ? Checks::Secrets::if_marked
                                                                : Checks::Secrets::no);
    known &=
        word == "timing" || word == "flow" || word == "power" || word == "secrets" || word == "all";
  }
  if (!known)
    throw InputError("--check cannot be '{}'; it takes any of timing,flow,power,secrets", list);
  const bool compares = checks.need_groups() || checks.flow;
  if (!arguments.has("region") && (compares || arguments.has("count")))
    throw InputError("leakage needs --region NAME, unless it is to check secrets in the whole run");
  if (!arguments.has("count") && compares)
    throw InputError("leakage needs --count N, unless it is to check secrets alone");
  if (arguments.has("plot") && !checks.power) throw InputError("--plot needs the power check");
  if (arguments.has("plot") && extension_of(arguments.text("plot")) != ".svg") {
    throw InputError("--plot {}: the plot is SVG, so its name must end in .svg",
                     arguments.text("plot"));
  }
  return checks;
}

// Gives the exit status, in which a leak outweighs a doubt.
int publish(const LeakageReport& report, Results& results) {
  results.publish(report.text, json_report(report.record));
  if (report.leaks) return 1;
  for (const std::string& doubt : report.unsure) print_message(doubt);
  return report.unsure.empty() ? 0 : 2;
}

int check_whole_run(Simulation& simulation, Results& results) {
  SecretCheck secrets(simulation, "");
  Messages messages;
  simulation.add(messages);
  const Exit exit = simulation.run().exit;
  if (exit.reason == Exit::Reason::exit && exit.code != 0) print_message(exit.failure());
  const int verdict = publish(whole_run_report(simulation, secrets, exit), results);
  // The firmware's own status could pass for a verdict.
  const bool has_verdict = exit.reason == Exit::Reason::exit ||
                           (verdict == 1 && exit.reason != Exit::Reason::interrupted);
  return has_verdict ? verdict : exit.status();
}

int test_leakage(const Arguments& arguments) {
  const Checks checks = checks_from(arguments);
  Results results(arguments);
  std::optional<OutputFile> plot;
  if (arguments.has("plot")) plot.emplace(arguments.text("plot"));
  Console console(stderr);
  const Design design = design_from(arguments);
  Workload workload = acquisition_workload(arguments, design);
  workload.activity = checks.power;
  Simulation simulation(design, workload, console);
  if (!arguments.has("region")) return check_whole_run(simulation, results);
  AcquisitionPlan plan = plan_from(arguments, simulation);
  std::optional<Progress> progress(std::in_place, "executions", plan.count, arguments.has("quiet"));
  if (!checks.power) plan.components.clear();
  plan.records_wires = checks.power;
  plan.split = traces::Meter::Split::by_component;
  plan.most_samples = kMostTestedSamples;
  plan.on_execution = [&] { progress->advance(); };
  Acquisition acquisition(simulation, plan);
  LeakageChecks tests(simulation, plan, checks);

  const Outcome outcome = acquisition.run(tests);
  progress.reset();
  const int status = explain_end(outcome, acquisition, "the verdicts rest on");
  const LeakageReport report = leakage_report(simulation, acquisition, tests);
  if (plot) deliver(*plot, leakage_plot(simulation, acquisition, *report.power));
  const int verdict = publish(report, results);
  return status != 0 ? status : verdict;
}

}  // namespace

Command leakage_command() {
  return {
      "leakage",
      "[ELF] [-- ARGS]",
      "Test a region for leaks through timing, control flow, power and secrets.",
      "Firmware attaches `group`, 0 or 1 at random, to each execution. Without an ELF or "
      "arguments, the bundled firmware runs `campaign` on the region. The check of secrets needs "
      "no group; alone, it takes one execution unless --count is given, and the whole run unless "
      "--region is. The exit status is 1 if "
      "a check finds a leak, and 2 if one had too little to go on.",
      acquisition_options(false, {{"check", "LIST",
                                   "Any of timing,flow,power,secrets (default: all, but secrets "
                                   "only if firmware marks one)."},
                                  {"plot", "FILE", "Draw the power check's t over time, as SVG."}}),
      {"ringvp leakage --region decrypt --count 1000 --plot t.svg",
       "ringvp leakage firmware.elf --region verify --count 200 --check timing,flow",
       "ringvp leakage firmware.elf --region sign --check secrets"},
      test_leakage};
}

}  // namespace ringvp::platform
