#include "platform/results/html/row_cells.h"

#include <fmt/core.h>

#include <boost/json/value.hpp>
#include <cmath>

namespace ringvp::platform {
namespace {

using Kind = Cell::Kind;

void collect(std::vector<Cell>& cells, const boost::json::value& value, const Cell& parent) {
  if (!value.is_object()) return;
  for (const auto& entry : value.get_object()) {
    Cell cell{parent.kind, parent.name, &entry.value(), parent.region};
    cell.name += entry.key();
    if (entry.value().is_primitive() || (cell.kind == Kind::key && entry.value().is_array())) {
      cells.push_back(std::move(cell));
    } else {
      cell.name += '.';
      if (cell.kind == Kind::region) cell.kind = Kind::component;
      collect(cells, entry.value(), cell);
    }
  }
}

bool is_label(std::string_view name) {
  return name == "name" || name == "status" || name == "reason" || name == "feasible" ||
         name == "pareto";
}

}  // namespace

std::vector<Cell> cells_of(const boost::json::object& row) {
  std::vector<Cell> cells;
  collect(cells, row.at(row.at("design").is_object() ? "design" : "settings"), {Kind::key});
  for (const auto& entry : row) {
    const std::string name(entry.key());
    if (name == "design" || name == "settings") continue;
    if (name == "regions" && entry.value().is_object()) {
      for (const auto& region : entry.value().get_object()) {
        collect(cells, region.value(),
                {Kind::region, std::string(region.key()) + '.', nullptr, region.key()});
      }
    } else if (entry.value().is_object()) {
      collect(cells, entry.value(), {Kind::figure, name + '.'});
    } else if (entry.value().is_primitive() && name != "regions") {
      cells.push_back({is_label(name) ? Kind::label : Kind::figure, name, &entry.value()});
    }
  }
  return cells;
}

std::optional<double> number_in(const std::vector<Cell>& cells, std::string_view name) {
  for (const Cell& cell : cells) {
    if (cell.name == name && cell.value->is_number()) return cell.value->to_number<double>();
  }
  return std::nullopt;
}

std::optional<double> log10_rate_in(const std::vector<Cell>& cells, std::string_view name) {
  const std::optional<double> rate = number_in(cells, name);
  if (!rate || !name.starts_with("failure_per_")) return std::nullopt;
  const std::optional<double> log2_rate = number_in(cells, fmt::format("log2_{}", name));
  return *rate > 0 || !log2_rate ? std::log10(*rate) : *log2_rate * std::log10(2.0);
}

std::string tiny_rate_text(double log10_rate) {
  return std::isinf(log10_rate) ? "0" : fmt::format("1e{:.0f}", log10_rate);
}

}  // namespace ringvp::platform
