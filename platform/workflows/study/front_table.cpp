#include "platform/workflows/study/front_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "platform/base/quoting.h"
#include "platform/base/table.h"
#include "platform/results/html/row_cells.h"
#include "platform/results/trust.h"

namespace ringvp::platform {
namespace {

using Names = std::vector<std::string>;

std::string figure_in(const std::vector<Cell>& cells, const std::string& field) {
  const std::optional<double> value = number_in(cells, field);
  const std::optional<double> log10_rate = log10_rate_in(cells, field);
  return value == 0 && log10_rate ? tiny_rate_text(*log10_rate) : figure(value);
}

void add_once(Names& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

Names fields_of(const Study& study) {
  Names fields;
  for (const Objective& objective : study.objectives) add_once(fields, objective.field);
  for (const Requirement& requirement : study.requirements) add_once(fields, requirement.field);
  if (fields.empty()) fields = {"area_ge", "failure_per_message", "security_bits"};
  for (const Settings& values : study.sweep) std::erase(fields, values[0].key);
  return fields;
}

// For each region whose energy or power is among the fields, this is the field that says how much
// of it is estimated.
Names share_fields(const Names& fields, const json::array& rows) {
  Names shares;
  for (const json::value& row : rows) {
    for (const Cell& cell : cells_of(row.as_object())) {
      if (std::ranges::count(fields, cell.name) == 0) continue;
      if (cell.name.ends_with("_nj"))
        add_once(shares, fmt::format("{}.estimated_share", cell.region));
      if (cell.name.ends_with(".average_uw") || cell.name.ends_with(".battery_days"))
        add_once(shares, fmt::format("{}.average_estimated_share", cell.region));
    }
  }
  return shares;
}

// Gives the heading and the value of each thing that tells a point from the others.
std::pair<Names, Names> identity_of(const Study& study, std::size_t index) {
  const Point point = study.point(index);
  Names headings = {"<design"};
  Names values = {point.source->name};
  for (std::size_t i = 0; i < study.sweep.size(); ++i) {
    if (study.sweep[i].size() == 1) continue;
    headings.push_back(study.sweep[i][0].key);
    values.push_back(study.is_baseline(index)
                         ? "-"
                         : plain_text(point.settings[study.overrides.size() + i].value));
  }
  if (study.periods_s.size() > 1) {
    headings.emplace_back("period_s");
    values.push_back(fmt::format("{}", study.duty_of(index)->period_s));
  }
  return {headings, values};
}

}  // namespace

std::string front_table(const Study& study, std::span<const std::size_t> points,
                        const json::array& rows) {
  const Names fields = fields_of(study);
  const Names shares = share_fields(fields, rows);
  Names headings = identity_of(study, 0).first;
  headings.insert(headings.end(), fields.begin(), fields.end());
  for (const std::string& share : shares)
    headings.push_back(shares.size() == 1 ? "estimated" : share);
  if (corners_differ(rows)) headings.emplace_back("<corner");

  Table table(headings);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::vector<Cell> cells = cells_of(rows[i].as_object());
    Names line = identity_of(study, points[i]).second;
    for (const std::string& field : fields) line.push_back(figure_in(cells, field));
    for (const std::string& share : shares) line.push_back(percentage(number_in(cells, share)));
    line.push_back(corner_text(rows[i]));
    table.add(line);
  }
  return table.text();
}

std::string front_warnings(const Study& study, std::span<const std::size_t> points,
                           const json::array& rows) {
  const auto warnings_of = [](const json::value& row) -> auto& {
    return row.at("warnings").as_array();
  };
  std::string text;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const json::value& warning : warnings_of(rows[i])) {
      const auto has_it = [&](const json::value& row) {
        return std::ranges::count(warnings_of(row), warning) != 0;
      };
      if (std::any_of(rows.begin(), rows.begin() + i, has_it)) continue;
      const auto others = std::count_if(rows.begin() + i + 1, rows.end(), has_it);
      text += wrapped(printable(fmt::format("warning: {}{}: {}",
                                            fmt::join(identity_of(study, points[i]).second, " "),
                                            others == 0 ? "" : " and " + counted(others, "other"),
                                            std::string_view(warning.as_string()))),
                      2);
    }
  }
  return text;
}

}  // namespace ringvp::platform
