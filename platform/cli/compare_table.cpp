#include "platform/cli/compare_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "platform/base/suggestions.h"
#include "platform/base/table.h"
#include "platform/results/html/row_cells.h"
#include "platform/results/trust.h"

namespace ringvp::platform {
namespace {

constexpr const char* kRamNote =
    "Sleep costs what RAM leaks, which is 32 KiB of it unless ram.kib is set.\n";

std::string text_of(const json::value& value) { return std::string(value.as_string()); }

std::string failure_rate(const json::object& row) {
  const std::optional<double> rate = number_of(row.at("failure_per_message"));
  if (!rate) return "-";
  if (*rate > 0) return fmt::format("{:.1e}", *rate);
  return tiny_rate_text(*log10_rate_in(cells_of(row), "failure_per_message"));
}

// The table has this figure of each operation.
struct OperationColumn {
  const char* heading;
  const char* field;
  bool is_shown;
};

std::vector<OperationColumn> operation_columns(ComparisonLayout layout) {
  std::vector<OperationColumn> columns = {
      {"cycles", "cycles", true},
      {"latency us", "latency_us", !layout.is_brief},
      {"ops/s", "ops_per_s", !layout.is_brief},
      {"toggles", "toggles", !layout.is_brief},
      {"energy nJ", "energy_nj", true},
      {"estimated", "estimated_share", true},
      {"average uW", "average_uw", layout.has_period},
      {"estimated", "average_estimated_share", layout.has_period},
      {"days", "battery_days", layout.has_battery}};
  std::erase_if(columns, [](const OperationColumn& column) { return !column.is_shown; });
  return columns;
}

void add_row(Table& table, const json::object& row, ComparisonLayout layout) {
  if (row.at("status") != "ok") {
    return table.add_note(
        {text_of(row.at("name")), text_of(row.at("status")) + ": " + text_of(row.at("reason"))});
  }
  const json::object& regions = row.at("regions").as_object();
  bool first = true;
  for (const auto& [name, region] :
       std::span(layout.is_brief ? regions.end() - 1 : regions.begin(), regions.end())) {
    std::string operation = name;
    if (region.at("count") != 1) operation += ", mean of " + figure(number_of(region.at("count")));
    std::vector<std::string> cells = {first ? text_of(row.at("name")) : ""};
    if (!layout.is_brief) cells.push_back(operation);
    for (const OperationColumn& column : operation_columns(layout)) {
      const bool is_share = std::string_view(column.field).ends_with("_share");
      cells.push_back((is_share ? percentage : figure)(number_of(region.at(column.field))));
    }
    if (std::exchange(first, false)) {
      const std::optional<double> security = number_of(row.at("security_bits"));
      cells.insert(cells.end(),
                   {figure(std::round(*number_of(row.at("area_ge")))), failure_rate(row),
                    security ? fmt::format("{:.0f}", *security) : "-"});
      if (!layout.is_brief) cells.push_back(text_of(row.at("basis")));
      cells.push_back(corner_text(row));
    }
    table.add(cells);
  }
}

std::string brief_notes(const json::array& rows) {
  std::set<std::string> bases;
  std::string too_fast;
  for (const json::value& row : rows) {
    if (row.at("status") != "ok") continue;
    bases.insert(text_of(row.at("basis")));
    const std::optional<double> limit = number_of(row.at("clock_limit_mhz"));
    if (limit && number_of(row.at_pointer("/design/clock/mhz")) > limit) {
      too_fast +=
          fmt::format("warning: {} cannot pass {:.0f} MHz\n", text_of(row.at("name")), *limit);
    }
  }
  return fmt::format(
      "\nCycles and energy are those of one decryption or verification, and security is\n"
      "in bits. The datapaths' energy is {}.\n"
      "Without --brief, `ringvp compare` has every operation, notes and warnings.\n{}",
      bases.empty() ? "unknown" : alternatives({bases.begin(), bases.end()}), too_fast);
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

}  // namespace

std::string comparison_table(const json::array& rows, ComparisonLayout layout) {
  std::vector<std::string> headings = {"<design"};
  if (!layout.is_brief) headings.emplace_back("<operation");
  for (const OperationColumn& column : operation_columns(layout))
    headings.emplace_back(column.heading);
  headings.insert(headings.end(), {"area GE", "failures", "security"});
  if (!layout.is_brief) headings.emplace_back("<basis");
  if (corners_differ(rows)) headings.emplace_back("<corner");
  Table table(headings);
  for (const json::value& row : rows) add_row(table, row.as_object(), layout);
  if (!layout.has_notes) return table.text();
  return table.text() + (layout.is_brief ? brief_notes(rows) : comparison_notes(rows)) +
         (layout.has_period ? kRamNote : "");
}

}  // namespace ringvp::platform
