#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/workflows/calibration/report.h"

namespace ringvp {
namespace {

constexpr const char* kBlue = "#0072b2";
constexpr const char* kOrange = "#d55e00";

// Axes, 640 by 220 pixels, and what is drawn in them. All text is the program's own.
struct Panel {
  double top;
  double x_low, x_high, y_low, y_high;
  std::string svg;

  [[nodiscard]] double x(double value) const {
    return 70 + 640 * (value - x_low) / (x_high - x_low);
  }
  [[nodiscard]] double y(double value) const {
    return top + 220 * (y_high - std::clamp(value, y_low, y_high)) / (y_high - y_low);
  }
  void text(double left, double baseline, const char* anchor, const std::string& words,
            const char* colour = "#222") {
    svg += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)"
                       "\n",
                       left, baseline, anchor, colour, words);
  }
  void level(double value, const std::string& words) {
    svg += fmt::format(R"(<path d="M70 {:.1f}h640" stroke="#ccc"/>)"
                       "\n",
                       y(value));
    text(64, y(value) + 4, "end", words);
  }
  void mark(double value, const std::string& words) { text(x(value), top + 236, "middle", words); }
  void captions(const std::string& title, const std::string& axis, const char* blue,
                const char* orange) {
    text(70, top - 28, "start", title);
    text(70, top - 10, "start", blue, kBlue);
    text(170, top - 10, "start", orange, kOrange);
    text(390, top + 256, "middle", axis);
  }
};

std::string errors_panel(const std::vector<Finding>& findings) {
  Panel panel{50, HUGE_VAL, -HUGE_VAL, -0.25, 0.25};
  for (const Finding& finding : findings) {
    for (const Accuracy::Total& total : finding.accuracy.totals) {
      panel.x_low = std::min(panel.x_low, std::floor(std::log10(total.gate_level_pj)));
      panel.x_high = std::max(panel.x_high, std::floor(std::log10(total.gate_level_pj)) + 1);
    }
  }
  panel.captions("Error of the total energy, on operands left out of the fit",
                 "gate-level energy of a cycle, pJ", "realistic", "degenerate");
  for (const int percent : {-20, -5, 0, 5, 20})
    panel.level(percent / 100.0, fmt::format("{}%", percent));
  for (int decade = -12; decade <= 12; ++decade) {
    if (decade < panel.x_low || decade > panel.x_high) continue;
    panel.mark(decade, fmt::format("{:g}", std::pow(10, decade)));
  }
  for (const Finding& finding : findings) {
    for (const Accuracy::Total& total : finding.accuracy.totals) {
      panel.svg += fmt::format(
          R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}" opacity="0.7"><title>{}: {}</title></circle>)"
          "\n",
          panel.x(std::log10(total.gate_level_pj)), panel.y(total.error()),
          total.operands == Operands::realistic ? kBlue : kOrange, label_of(finding.calibration),
          total.name);
    }
  }
  return panel.svg;
}

std::string cycles_panel(const Finding& finding) {
  const Accuracy& accuracy = finding.accuracy;
  const std::size_t cycles = std::min<std::size_t>(accuracy.gate_level_pj.size(), 120);
  const double highest = std::ranges::max(accuracy.gate_level_pj);
  Panel panel{380, 0, static_cast<double>(cycles), 0, 1.1 * highest};
  panel.captions(
      fmt::format("{}: r = {:.2f}", label_of(finding.calibration), accuracy.correlation()), "cycle",
      "gate level", "model");
  for (const double pj : {0.0, highest / 2, highest}) panel.level(pj, fmt::format("{:.4g} pJ", pj));
  for (std::size_t cycle = 0; cycle <= cycles; cycle += 20)
    panel.mark(cycle, std::to_string(cycle));
  for (const auto* energies : {&accuracy.gate_level_pj, &accuracy.model_pj}) {
    std::string points;
    for (std::size_t cycle = 0; cycle < cycles; ++cycle) {
      points += fmt::format("{:.1f},{:.1f} ", panel.x(cycle), panel.y((*energies)[cycle]));
    }
    panel.svg += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}"/>)"
                             "\n",
                             points, energies == &accuracy.model_pj ? kOrange : kBlue);
  }
  return panel.svg;
}

}  // namespace

std::string findings_svg(const std::vector<Finding>& findings) {
  return R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 650" font-family="sans-serif" font-size="12">
<rect width="740" height="650" fill="#fff"/>
)" + errors_panel(findings) +
         cycles_panel(findings[0]) + "</svg>\n";
}

}  // namespace ringvp
