#include "platform/cli/run_summary.h"

#include <fmt/core.h>

#include "platform/base/table.h"
#include "platform/cli/shared_options.h"
#include "platform/results/trust.h"

namespace ringvp::platform {
namespace {

std::string lines_of(const std::vector<SourcePlace>& backtrace) {
  std::string text;
  for (const SourcePlace& place : backtrace) {
    text += (text.empty() ? "\n    in " : "\n    called from ") + place.text();
  }
  return text;
}

std::string figure_at(const json::value& record, const char* field) {
  return figure(number_of(record.at(field)));
}

std::string region_table(const json::object& regions) {
  std::vector<const char*> fields = {"count",      "cycles",  "core_cycles",
                                     "latency_us", "toggles", "energy_nj"};
  std::vector<std::string> headings = {"<region",    "count",   "cycles",   "core cycles",
                                       "latency us", "toggles", "energy nJ"};
  for (const auto& [field, heading] :
       {std::pair("average_uw", "average uW"), std::pair("battery_days", "days")}) {
    if (!regions.begin()->value().as_object().contains(field)) continue;
    fields.push_back(field);
    headings.emplace_back(heading);
  }
  headings.insert(headings.end(), {"estimated", "stack"});
  Table table(headings);
  for (const auto& [name, region] : regions) {
    std::vector<std::string> cells = {name};
    for (const char* field : fields) cells.push_back(figure_at(region, field));
    cells.push_back(estimated_share_text(region));
    cells.push_back(figure_at(region, "stack_bytes"));
    table.add(cells);
  }
  return table.text();
}

}  // namespace

void Messages::warned(const Warning& warning) {
  const std::string when = warning.cycle ? fmt::format("cycle {}: ", *warning.cycle) : "";
  print_message("warning: " + when + warning.message + lines_of(warning.backtrace));
}

void Messages::finished(const Outcome& outcome) {
  for (const Warning& warning : outcome.warnings) {
    if (warning.count == 1) continue;
    print_message(
        fmt::format("the warning of cycle {} applied {} times", *warning.cycle, warning.count));
  }
  if (!outcome.exit.explanation.empty()) {
    print_message(outcome.exit.explanation + lines_of(outcome.exit.backtrace));
  }
}

std::string run_summary(const json::object& report) {
  const json::value& exit = report.at("exit");
  const bool counted = !report.at("energy_nj").is_null();
  std::string text = fmt::format(
      "\n{}: {} {} after {} cycles and {} instructions", report.at("name").as_string().c_str(),
      exit.at("reason") == "exit" ? "exit"
                                  : exit.at("reason").as_string().c_str() + std::string(", status"),
      exit.at("code").as_int64(), figure_at(report, "cycles"), figure_at(report, "instructions"));
  if (counted && report.at("cycles") != 0) {
    const double microseconds =
        *number_of(report.at("cycles")) / *number_of(report.at("design").at("clock").at("mhz"));
    text +=
        fmt::format("; {} nJ, mean power {} mW at {}", figure_at(report, "energy_nj"),
                    figure(*number_of(report.at("energy_nj")) / microseconds), corner_text(report));
  }
  const json::value& memory = report.at("memory");
  text += fmt::format("\n{} bytes of code, {} of data and {} of stack\n",
                      figure_at(memory, "code_bytes"), figure_at(memory, "data_bytes"),
                      figure_at(memory, "stack_bytes"));

  const json::object& regions = report.at("regions").as_object();
  if (!regions.empty()) text += '\n' + region_table(regions);
  Table components({"<component", "busy cycles", "toggles", "energy nJ", "<basis"});
  for (const auto& [name, component] : report.at("components").as_object()) {
    components.add({name, figure_at(component, "busy_cycles"), figure_at(component, "toggles"),
                    figure_at(component, "energy_nj"), component.at("basis").as_string().c_str()});
  }
  return text + '\n' + components.text();
}

}  // namespace ringvp::platform
