#include <algorithm>

#include "platform/base/input_error.h"
#include "platform/cli/compare_table.h"
#include "platform/cli/shared_options.h"
#include "platform/workflows/compare/comparison.h"

namespace ringvp::platform {
namespace {

int compare(const Arguments& arguments) {
  std::vector<std::string> names = arguments.operands;
  for (const std::string& name : arguments.all("design")) names.push_back(name);
  const Comparison comparison(names, settings_from(arguments), workload_from(arguments),
                              duty_from(arguments));
  Results results(arguments);
  std::optional<OutputFile> page;
  if (arguments.text("html") == "-") throw InputError("--html needs the name of a file");
  if (arguments.has("html")) page.emplace(arguments.text("html"));

  const json::array rows = comparison.rows(jobs_from(arguments), arguments.has("quiet"));
  if (page) comparison.write_page(*page, rows);

  const ComparisonLayout layout{arguments.has("brief"), arguments.has("period-s"),
                                arguments.has("battery-mwh"), !arguments.has("quiet")};
  results.publish(comparison_table(rows, layout), json_report({{"rows", rows}}));
  const auto failed = [](const json::value& row) { return row.at("status") == "failed"; };
  return std::ranges::any_of(rows, failed) ? 1 : 0;
}

}  // namespace

Command compare_command() {
  return {"compare",
          "[DESIGN...]",
          "Run the scheme's operations on each design (default: the 18 usual ones), side by side.",
          "Every figure comes from the bundled firmware on the simulated chip. A design that --set "
          "makes impossible becomes an invalid row.",
          {{"design", "DESIGN", "One more design to compare.", true},
           shared_option("set"),
           shared_option("seed"),
           shared_option("jobs"),
           shared_option("max-cycles"),
           shared_option("period-s"),
           shared_option("battery-mwh"),
           {"brief", "", "Give each design one line, for its last operation."},
           shared_option("json"),
           {"html", "FILE", "Write the report as one offline web page."},
           shared_option("quiet")},
          {"ringvp compare --brief", "ringvp compare schoolbook approx-3 mine.toml",
           "ringvp compare signed ntt-256 --set multiplier.lanes=4 --json lanes.json"},
          compare};
}

}  // namespace ringvp::platform
