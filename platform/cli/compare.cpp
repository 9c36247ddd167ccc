#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "platform/base/input_error.h"
#include "platform/base/table.h"
#include "platform/cli/shared_options.h"
#include "platform/results/html/row_cells.h"
#include "platform/results/trust.h"
#include "platform/workflows/compare/comparison.h"

namespace ringvp::platform {
namespace {

std::string text_of(const json::value& value) { return std::string(value.as_string()); }

std::string failure_rate(const json::object& row) {
  const std::optional<double> rate = number_of(row.at("failure_per_message"));
  if (!rate) return "-";
  if (*rate > 0) return fmt::format("{:.1e}", *rate);
  return tiny_rate_text(*log10_rate_in(cells_of(row), "failure_per_message"));
}

void add_row(Table& table, const json::object& row) {
  if (row.at("status") != "ok") {
    return table.add_note(
        {text_of(row.at("name")), text_of(row.at("status")) + ": " + text_of(row.at("reason"))});
  }
  bool first = true;
  for (const auto& [name, region] : row.at("regions").as_object()) {
    std::string operation = name;
    if (region.at("count") != 1) operation += ", mean of " + figure(number_of(region.at("count")));
    std::vector<std::string> cells = {first ? text_of(row.at("name")) : "", operation};
    for (const char* field : {"cycles", "latency_us", "ops_per_s", "toggles", "energy_nj"}) {
      cells.push_back(figure(number_of(region.at(field))));
    }
    cells.push_back(estimated_share_text(region));
    for (const char* field : {"average_uw", "battery_days"}) {
      if (region.as_object().contains(field)) cells.push_back(figure(number_of(region.at(field))));
    }
    if (std::exchange(first, false)) {
      const std::optional<double> security = number_of(row.at("security_bits"));
      cells.insert(cells.end(),
                   {figure(std::round(*number_of(row.at("area_ge")))), failure_rate(row),
                    security ? fmt::format("{:.0f}", *security) : "-", text_of(row.at("basis")),
                    corner_text(row)});
    }
    table.add(cells);
  }
}

std::string comparison_notes(const json::array& rows) {
  std::string notes =
      "\nestimated is the share of the energy with that basis, and basis is that of the datapaths. "
      "security\nis in classical bits against the cheapest of four lattice attacks (core-SVP).\n";
  const auto signs = [](const json::value& row) { return !row.at("signature_bytes").is_null(); };
  if (std::ranges::any_of(rows, signs)) {
    notes +=
        "For signatures that is key recovery, not forgery. Signing takes a varying number of "
        "rounds;\n"
        "the designs of one level sign the same messages with the same keys, and so take the "
        "same.\n";
  }
  notes += trust_notes(rows);
  std::vector<std::string> warned;
  for (const json::value& row : rows) {
    if (row.at("warnings").as_array().empty()) continue;
    warned.push_back(text_of(row.at("name")));
  }
  if (rows.size() > 3 && !warned.empty()) {
    return notes + fmt::format("{} of these designs have warnings: see `ringvp compare {}`.\n",
                               warned.size(), warned[0]);
  }
  for (const json::value& row : rows) {
    for (const json::value& warning : row.at("warnings").as_array()) {
      notes +=
          wrapped(fmt::format("warning: {}: {}", text_of(row.at("name")), text_of(warning)), 2);
    }
  }
  return notes;
}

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

  std::vector<std::string> headings = {"<design", "<operation", "cycles",    "latency us",
                                       "ops/s",   "toggles",    "energy nJ", "estimated"};
  if (arguments.has("period-s")) headings.emplace_back("average uW");
  if (arguments.has("battery-mwh")) headings.emplace_back("days");
  headings.insert(headings.end(), {"area GE", "failures", "security", "<basis"});
  if (corners_differ(rows)) headings.emplace_back("<corner");
  Table table(headings);
  for (const json::value& row : rows) add_row(table, row.as_object());
  results.publish(table.text() + (arguments.has("quiet") ? "" : comparison_notes(rows)),
                  json_report({{"rows", rows}}));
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
           shared_option("json"),
           {"html", "FILE", "Write the report as one offline web page."},
           shared_option("quiet")},
          {"ringvp compare", "ringvp compare schoolbook approx-3 mine.toml",
           "ringvp compare signed ntt-256 --set multiplier.lanes=4 --json lanes.json"},
          compare};
}

}  // namespace ringvp::platform
