#include "platform/results/rows.h"

#include <sstream>

#include "platform/base/input_error.h"
#include "platform/base/process_pool.h"
#include "platform/base/quoting.h"
#include "platform/base/strings.h"
#include "platform/design/components.h"
#include "platform/results/records.h"

namespace ringvp::platform {
namespace {

json::object empty_row(const Point& point, const char* status, const std::string& reason) {
  json::object row{
      {"name", point.source->name},
      {"design", nullptr},
      {"settings", settings_record(point.settings)},
      {"status", status},
      {"reason", reason.empty() ? json::value(nullptr) : json::string(printable(reason))},
      {"warnings", json::array()},
      {"area_ge", nullptr},
      {"fmax_mhz", nullptr},
      {"cpu_fmax_mhz", nullptr},
      {"clock_limit_mhz", nullptr},
      {"corner", corner_record({})},
      {"idle_uw", nullptr},
      {"sleep_uw", nullptr},
      {"sleep_estimated_share", nullptr},
      {"basis", nullptr}};
  for (const json::key_value_pair& field : analysis_record({}))
    row[field.key()] = field.value().is_object() ? field.value() : nullptr;
  row["memory"] = {{"code_bytes", nullptr}, {"data_bytes", nullptr}, {"stack_bytes", nullptr}};
  row["regions"] = json::object();
  return row;
}

std::string last_line(std::string_view text) {
  text = trimmed(text);
  return std::string(text.substr(text.rfind('\n') + 1));
}

// Nobody sees what a row's firmware prints, and the bundled one warns of doubtful files.
void add_printed_warnings(json::array& warnings, const std::string& printed) {
  constexpr std::string_view kLabel = "warning: ";
  std::istringstream lines(printed);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(kLabel)) warnings.emplace_back(printable(line.substr(kLabel.size())));
  }
}

json::object simulate_row(const Point& point, Workload workload) {
  if (workload.max_cycles == kNever) workload.max_cycles = kRowCycleLimit;
  const Design design = resolve(*point.source, point.settings);
  Console console;
  Simulation simulation(design, workload, console);
  const Outcome outcome = simulation.run();
  if (outcome.exit.code != 0) {
    const std::string said = last_line(console.remembered());
    const bool explains = outcome.exit.reason == Exit::Reason::exit && !said.empty();
    return failed_row(point, outcome.exit.failure() + (explains ? ": " + said : ""));
  }

  json::object row = empty_row(point, "ok", "");
  const Costs& costs = simulation.costs();
  const Analysis analysis = analyze(design);
  json::array& warnings = row["warnings"].get_array();
  for (const std::string& warning : analysis.warnings) warnings.emplace_back(warning);
  for (const Warning& warning : outcome.warnings) warnings.emplace_back(warning.message);
  if (workload.firmware.empty()) add_printed_warnings(warnings, console.remembered());
  row["design"] = design_record(design);
  row["area_ge"] = costs.accelerator_area_ge() + costs.cpu_options_ge;
  row["fmax_mhz"] = or_null(costs.fmax_mhz);
  row["cpu_fmax_mhz"] = or_null(costs.cpu_fmax_mhz);
  row["corner"] = corner_record(costs.corner);
  row["clock_limit_mhz"] = or_null(costs.clock_limit_mhz);
  row["idle_uw"] = costs.tariff.idle_uw();
  row["sleep_uw"] = costs.sleep_uw();
  row["sleep_estimated_share"] = costs.sleep_estimated_share();
  row["basis"] =
      name_of(costs.datapath_basis.value_or(costs.basis[*costs.tariff.find(component::kCpu)]));
  for (const json::key_value_pair& field : analysis_record(analysis))
    row[field.key()] = field.value();
  row["memory"] = memory_record(simulation.program(), outcome);
  row["regions"] = regions_record(simulation, outcome);
  return row;
}

}  // namespace

json::object failed_row(const Point& point, const std::string& reason) {
  json::object row = empty_row(point, "failed", reason);
  try {
    row["design"] = design_record(resolve(*point.source, point.settings));
  } catch (const InputError& error) {
    // A row lists its settings, and in a study they come from no --set.
    constexpr std::string_view kOrigin = "--set: ";
    const std::string reason = error.what();
    return empty_row(point, "invalid",
                     reason.substr(reason.starts_with(kOrigin) ? kOrigin.size() : 0));
  }
  return row;
}

bool evaluate(std::size_t count, const std::function<Point(std::size_t)>& point,
              const Workload& workload, unsigned jobs,
              const std::function<void(std::size_t, json::object)>& finished) {
  return run_in_processes(
      count, jobs,
      [&](std::size_t index) { return compact_json(simulate_row(point(index), workload)); },
      [&](std::size_t index, const TaskResult& result) {
        finished(index, result.succeeded ? std::move(json::parse(result.text).as_object())
                                         : failed_row(point(index), result.text));
      });
}

}  // namespace ringvp::platform
