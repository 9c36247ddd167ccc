#include "platform/workflows/calibration/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/base/json.h"
#include "platform/base/quoting.h"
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

std::vector<std::string> cells_of(std::string label, const LogicCost& cost,
                                  const Accuracy& accuracy) {
  const auto percent = [&](models::Operands operands) {
    const bool judged =
        std::ranges::count(accuracy.totals, operands, &Accuracy::Total::operands) != 0;
    return judged ? fmt::format("{:+.1f}%", 100 * accuracy.worst(operands)) : "-";
  };
  return {std::move(label),
          figure(std::round(cost.area_ge)),
          cost.fmax_mhz ? figure(std::round(*cost.fmax_mhz)) : "-",
          figure(cost.leakage_uw),
          figure(accuracy.totals[0].gate_level_pj),
          percent(models::Operands::realistic),
          percent(models::Operands::degenerate),
          accuracy.model_pj.empty() ? "-" : fmt::format("{:.2f}", accuracy.correlation()),
          gauge_of(accuracy)};
}

json::object json_of(const LogicCost& cost, const Accuracy& accuracy) {
  json::array trials;
  for (const Accuracy::Total& total : accuracy.totals) {
    trials.push_back({{"operands", total.name},
                      {"realistic", total.operands == models::Operands::realistic},
                      {"gate_level_pj", total.gate_level_pj},
                      {"model_pj", total.model_pj},
                      {"error", total.error()},
                      {"correlation", total.correlation}});
  }
  return {{"basis", std::string(name_of(cost.basis))},
          {"area_ge", cost.area_ge},
          {"fmax_mhz", or_null(cost.fmax_mhz)},
          {"leakage_uw", cost.leakage_uw},
          {"correlation", accuracy.correlation()},
          {"mean_error", accuracy.mean()},
          {"trials", trials}};
}

LogicCost cost_of(const Finding& finding) {
  return {.area_ge = finding.calibration.area_ge,
          .leakage_uw = finding.calibration.leakage_uw,
          .fmax_mhz = finding.calibration.fmax_mhz,
          .basis = basis_of(finding.calibration)};
}

// These are the other technology's errors in area, top clock and leakage.
std::array<std::pair<const char*, std::optional<double>>, 3> errors_of(const Finding& finding) {
  const auto error = [](std::optional<double> claimed, double found) {
    return claimed && found > 0 ? std::optional(*claimed / found - 1) : std::nullopt;
  };
  const LogicCost& cost = finding.other->cost;
  return {{{"area_error", error(cost.area_ge, finding.calibration.area_ge)},
           {"fmax_error", error(cost.fmax_mhz, finding.calibration.fmax_mhz)},
           {"leakage_error", error(cost.leakage_uw, finding.calibration.leakage_uw)}}};
}

}  // namespace

std::string findings_table(const std::vector<Finding>& findings) {
  Table table({"<twin", "GE", "MHz", "leakage uW", "pJ/cycle", "realistic", "degenerate", "r",
               "<-20%      0      +20%"});
  for (const Finding& finding : findings) {
    table.add(cells_of(label_of(finding.calibration), cost_of(finding), finding.accuracy));
    if (!finding.other) continue;
    const auto& [cost, accuracy] = *finding.other;
    table.add(cells_of(fmt::format("  against, {}", name_of(cost.basis)), cost, accuracy));
    std::vector<std::string> errors = {"    is off by"};
    for (const auto& [name, error] : errors_of(finding))
      errors.push_back(error ? fmt::format("{:+.1f}%", 100 * *error) : "-");
    table.add(errors);
  }
  return table.text();
}

std::string programs_table(const Finding& cpu) {
  Table table({"<the program, on " + cpu.calibration.twin, "pJ/cycle", "error", "r"});
  for (const Accuracy::Total& total : cpu.accuracy.totals) {
    table.add({total.name, figure(total.gate_level_pj),
               fmt::format("{:+.1f}%", 100 * total.error()),
               fmt::format("{:.2f}", total.correlation)});
  }
  table.add({"mean size of the error", "", fmt::format("{:.1f}%", 100 * cpu.accuracy.mean())});
  return table.text();
}

std::string checks_table(const std::vector<WholeCheck>& checks) {
  Table table({"<the whole export", "<region", "gates nJ", "memories nJ", "against nJ", "error"});
  for (const WholeCheck& check : checks) {
    table.add({printable(check.design), check.region, figure(check.gates_pj / 1000),
               figure(check.memories_pj / 1000), figure(check.model_pj / 1000),
               fmt::format("{:+.1f}%", 100 * check.error())});
  }
  return table.text();
}

std::string findings_json(const std::vector<Finding>& findings,
                          const std::vector<WholeCheck>& checks) {
  json::array rows;
  for (const Finding& finding : findings) {
    json::object row = {{"twin", finding.calibration.twin},
                        {"parameters", json::value_from(finding.calibration.parameters)}};
    for (const auto& field : json_of(cost_of(finding), finding.accuracy))
      row[field.key()] = field.value();
    row["against"] = nullptr;
    if (finding.other) {
      json::object against = json_of(finding.other->cost, finding.other->accuracy);
      for (const auto& [name, error] : errors_of(finding)) against[name] = or_null(error);
      row["against"] = std::move(against);
    }
    rows.push_back(std::move(row));
  }
  json::array whole;
  for (const WholeCheck& check : checks) {
    whole.push_back({{"design", check.design},
                     {"region", check.region},
                     {"gates_nj", check.gates_pj / 1000},
                     {"memories_nj", check.memories_pj / 1000},
                     {"model_nj", check.model_pj / 1000},
                     {"error", check.error()}});
  }
  return json_report({{"rows", rows}, {"whole", whole}});
}

}  // namespace ringvp::platform
