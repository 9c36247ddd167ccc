#include "platform/cli/run_traces.h"

#include <algorithm>

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/table.h"
#include "platform/cli/shared_options.h"
#include "platform/simulation/acquisition/selection.h"
#include "platform/simulation/acquisition/trace_files.h"

namespace ringvp::platform {

Option trace_option(const std::string& name) {
  static const std::vector<Option> options = {
      {"trace", "FILE",
       "Write signals (.vcd, .fst, .saif), power (.csv, .svg) or a timeline (.json).", true},
      {"trace-region", "NAME", "Trace only the executions of this region or function."},
      {"components", "LIST", "Record only these components, such as multiplier,polyram."},
      {"window", "CYCLES", "A row or sample holds the mean of so many cycles (default: 1)."},
  };
  return *std::ranges::find(options, name, &Option::name);
}

RunTraces::RunTraces(Simulation& simulation, const Arguments& arguments) {
  constexpr std::array kOptions = {"trace", "trace-region", "components", "window"};
  const auto given =
      std::ranges::find_if(kOptions, [&](const char* name) { return arguments.has(name); });
  if (given == kOptions.end()) return;
  if (!simulation.workload().activity) throw InputError("--{} needs --activity on", *given);
  window_ = arguments.whole("window", 1, 1, UINT32_MAX);
  const TraceRequest request{
      arguments.all("trace"), printable(arguments.text("trace-region")),
      select_components(simulation.costs().tariff, arguments.text("components")), window_};
  if (arguments.has("components")) {
    for (const std::string& name : names_of(simulation.costs().tariff, request.components)) {
      subject_ += (subject_.empty() ? " of " : " + ") + name;
    }
  }
  if (!request.region.empty()) subject_ += " in " + request.region;
  files_ = std::make_unique<TraceFiles>(simulation, request);
}

RunTraces::~RunTraces() = default;

std::string RunTraces::summary() const {
  if (!files_ || files_->power().cycles == 0) return "";
  const TraceFiles::Power& power = files_->power();
  return fmt::format(
      "\npower{}: mean {} mW, peak {} mW in {}cycle {}\n", subject_,
      figure(power.mw_cycles / static_cast<double>(power.cycles)), figure(power.peak_mw),
      window_ == 1 ? "" : fmt::format("the {} cycles from ", window_), figure(power.peak_cycle));
}

void RunTraces::commit(const Outcome& outcome) {
  if (!files_) return;
  if (files_->power().cycles == 0 && outcome.exit.code != 0) {
    return print_message("nothing was traced, so no trace is written");
  }
  for (const std::string& path : files_->commit(outcome)) {
    print_message("the run was interrupted, so the earlier " + path + " is left as it was");
  }
}

}  // namespace ringvp::platform
