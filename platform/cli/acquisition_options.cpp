#include "platform/cli/acquisition_options.h"

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/strings.h"
#include "platform/base/table.h"
#include "platform/cli/run_summary.h"
#include "platform/cli/run_traces.h"
#include "platform/cli/shared_options.h"
#include "platform/simulation/acquisition/selection.h"

namespace ringvp::platform {
namespace {

void read_cycle_range(const std::string& text, traces::DigitiserSettings& sampling) {
  const auto refuse = [&] {
    throw InputError(
        "--cycle-range cannot be '{}'; it takes FROM:TO, whole numbers of cycles with FROM below "
        "TO",
        text);
  };
  const auto cycle_of = [&](std::string_view number, Cycles absent) {
    if (trimmed(number).empty()) return absent;
    try {
      return Arguments{{{"", {std::string(trimmed(number))}}}}.whole("", 0, 0, Cycles{1} << 62);
    } catch (const InputError&) {
      return refuse(), absent;
    }
  };
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos) refuse();
  sampling.from = cycle_of(text.substr(0, colon), 0);
  sampling.to = cycle_of(text.substr(colon + 1), kNever);
  if (sampling.from >= sampling.to) refuse();
}

}  // namespace

std::vector<Option> acquisition_options(bool needs_region, const std::vector<Option>& own) {
  std::vector<Option> options = {
      {"region", "NAME", "The marked region or the function to record.", false, needs_region},
      {"count", "N", "How many of its executions.", false, needs_region}};
  options.insert(options.end(), own.begin(), own.end());
  options.insert(
      options.end(),
      {trace_option("components"),
       {"cycle-range", "FROM:TO", "Only these cycles, from the region's start; TO is left out."},
       trace_option("window"),
       {"noise-pj", "SIGMA", "Add seeded Gaussian noise to each sample."}});
  for (const char* name :
       {"design", "set", "load", "seed", "max-cycles", "dir", "engine", "jobs", "json", "quiet"}) {
    options.push_back(shared_option(name));
  }
  return options;
}

Workload acquisition_workload(const Arguments& arguments, const Design& design) {
  Workload workload = workload_from(arguments);
  if (!arguments.operands.empty()) workload.firmware = arguments.operands[0];
  if (workload.firmware.empty() && workload.arguments.empty()) {
    const std::string region = arguments.text("region");
    if (design.scheme->operation(region) != nullptr) {
      workload.arguments = {"campaign", region};
    }
  }
  return workload;
}

AcquisitionPlan plan_from(const Arguments& arguments, const Simulation& simulation) {
  AcquisitionPlan plan{
      .region = printable(arguments.text("region")),
      .count = arguments.whole("count", 1, 1, INT32_MAX),
      .components = select_components(simulation.costs().tariff, arguments.text("components")),
      .sampling = {.window = arguments.whole("window", 1, 1, UINT32_MAX),
                   .noise_pj = arguments.real("noise-pj", 0, 0, 1e9),
                   .seed = simulation.workload().seed},
      .second_thread = jobs_from(arguments) > 1};
  if (arguments.has("cycle-range")) read_cycle_range(arguments.text("cycle-range"), plan.sampling);
  return plan;
}

int explain_end(const Outcome& outcome, const Acquisition& acquisition, const std::string& result) {
  Messages messages;
  for (const Warning& warning : outcome.warnings) messages.warned(warning);
  messages.finished(outcome);
  const std::uint64_t count = acquisition.tally().count;
  if (count == acquisition.plan().count) return 0;
  const bool exited = outcome.exit.reason == Exit::Reason::exit;
  print_message(fmt::format("{}{} only {} of the {} executions asked for",
                            exited ? outcome.exit.failure() + "; " : "", result, figure(count),
                            figure(acquisition.plan().count)));
  return exited ? 1 : outcome.exit.status();
}

}  // namespace ringvp::platform
