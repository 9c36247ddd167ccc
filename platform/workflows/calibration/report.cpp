#include "platform/workflows/calibration/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/base/json.h"
#include "platform/base/table.h"

namespace ringvp::platform {
namespace {

// One character stands for 2%.
std::string gauge_of(const Accuracy& accuracy) {
  std::string gauge = "[         |         ]";
  for (const models::Operands operands :
       {models::Operands::degenerate, models::Operands::realistic}) {
    for (const Accuracy::Total& total : accuracy.totals) {
      if (total.operands != operands) continue;
      const long place = std::lround(std::clamp(total.error() * 50, -10.0, 10.0));
      gauge[10 + place] = operands == models::Operands::realistic ? '*' : 'o';
    }
  }
  return gauge;
}

std::vector<std::string> cells_of(std::string label, double area_ge, std::optional<double> fmax_mhz,
                                  const Accuracy& accuracy) {
  const auto percent = [&](models::Operands operands) {
    return fmt::format("{:+.1f}%", 100 * accuracy.worst(operands));
  };
  return {std::move(label),
          figure(std::round(area_ge)),
          fmax_mhz ? figure(std::round(*fmax_mhz)) : "-",
          figure(accuracy.totals[0].gate_level_pj),
          percent(models::Operands::realistic),
          percent(models::Operands::degenerate),
          fmt::format("{:.2f}", accuracy.correlation()),
          gauge_of(accuracy)};
}

json::object json_of(const LogicCost& cost, const Accuracy& accuracy) {
  json::array trials;
  for (const Accuracy::Total& total : accuracy.totals) {
    trials.push_back({{"operands", total.name},
                      {"realistic", total.operands == models::Operands::realistic},
                      {"gate_level_pj", total.gate_level_pj},
                      {"model_pj", total.model_pj},
                      {"error", total.error()}});
  }
  return {{"basis", std::string(name_of(cost.basis))}, {"area_ge", cost.area_ge},
          {"fmax_mhz", or_null(cost.fmax_mhz)},        {"leakage_uw", cost.leakage_uw},
          {"correlation", accuracy.correlation()},     {"trials", trials}};
}

}  // namespace

std::string label_of(const Calibration& calibration) {
  std::string label = calibration.twin;
  for (const auto& [name, value] : calibration.parameters) {
    if (name == "lanes" && value == 1) continue;
    label += fmt::format(" {}={}", name == "magnitude_bits" ? "bits" : name, value);
  }
  return label;
}

std::string findings_table(const std::vector<Finding>& findings) {
  Table table(
      {"<twin", "GE", "MHz", "pJ/cycle", "realistic", "degenerate", "r", "<-20%      0      +20%"});
  for (const auto& [calibration, accuracy, other] : findings) {
    table.add(cells_of(label_of(calibration), calibration.area_ge, calibration.fmax_mhz, accuracy));
    if (!other) continue;
    table.add(cells_of(fmt::format("  against, {}", name_of(other->cost.basis)),
                       other->cost.area_ge, other->cost.fmax_mhz, other->accuracy));
  }
  return table.text();
}

std::string findings_json(const std::vector<Finding>& findings) {
  json::array rows;
  for (const auto& [calibration, accuracy, other] : findings) {
    json::object row = {{"twin", calibration.twin},
                        {"parameters", json::value_from(calibration.parameters)}};
    const LogicCost cost{.area_ge = calibration.area_ge,
                         .leakage_uw = calibration.leakage_uw,
                         .fmax_mhz = calibration.fmax_mhz,
                         .basis = Basis::calibrated};
    for (const auto& field : json_of(cost, accuracy)) row[field.key()] = field.value();
    row["against"] = nullptr;
    if (other) row["against"] = json_of(other->cost, other->accuracy);
    rows.push_back(std::move(row));
  }
  return json_report({{"rows", rows}});
}

}  // namespace ringvp::platform
