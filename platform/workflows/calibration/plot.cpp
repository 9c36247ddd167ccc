#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "platform/workflows/calibration/report.h"
#include "traces/formats/chart.h"

namespace ringvp::platform {
namespace {

constexpr const char* kBlue = "#0072b2";
constexpr const char* kOrange = "#d55e00";

traces::Chart errors_chart(const std::vector<Finding>& findings) {
  constexpr double kMostPercent = 25;
  traces::Chart::Axis energy{"gate-level energy of a cycle (pJ)", HUGE_VAL, -HUGE_VAL, true};
  for (const Finding& finding : findings) {
    for (const Accuracy::Total& total : finding.accuracy.totals) {
      const double decade = std::floor(std::log10(std::max(total.gate_level_pj, 1e-12)));
      energy.low = std::min(energy.low, decade);
      energy.high = std::max(energy.high, decade + 1);
    }
  }
  traces::Chart chart("Error of the total energy, on operands left out of the fit", energy,
                      {"error (%)", -kMostPercent, kMostPercent});
  for (const Finding& finding : findings) {
    for (const Accuracy::Total& total : finding.accuracy.totals) {
      chart.dot({std::max(std::log10(total.gate_level_pj), energy.low),
                 std::clamp(100 * total.error(), -kMostPercent, kMostPercent)},
                total.operands == models::Operands::realistic ? kBlue : kOrange,
                label_of(finding.calibration) + ": " + total.name);
    }
  }
  chart.legend("realistic", kBlue);
  chart.legend("degenerate", kOrange);
  return chart;
}

traces::Chart cycles_chart(const Finding& finding) {
  const Accuracy& accuracy = finding.accuracy;
  const std::size_t cycles = std::min<std::size_t>(accuracy.gate_level_pj.size(), 120);
  const double highest =
      std::max(std::ranges::max(accuracy.gate_level_pj), std::ranges::max(accuracy.model_pj));
  traces::Chart chart(
      fmt::format("{}: r = {:.2f}", label_of(finding.calibration), accuracy.correlation()),
      {"cycle", 0, static_cast<double>(cycles)}, {"energy (pJ)", 0, 1.05 * highest});
  const auto draw = [&](const char* name, const std::vector<double>& energies, const char* colour) {
    std::vector<traces::Chart::Point> points(cycles);
    for (std::size_t i = 0; i < cycles; ++i) points[i] = {static_cast<double>(i), energies[i]};
    chart.line(points, colour);
    chart.legend(name, colour);
  };
  draw("gate level", accuracy.gate_level_pj, kBlue);
  draw("model", accuracy.model_pj, kOrange);
  return chart;
}

}  // namespace

std::string findings_svg(const std::vector<Finding>& findings) {
  return errors_chart(findings).svg_above(cycles_chart(findings[0]));
}

}  // namespace ringvp::platform
