#include "traces/formats/t_plot.h"

#include <fmt/core.h>

#include <algorithm>

#include "traces/formats/chart.h"

namespace ringvp::traces {

std::string t_plot(std::string_view title, std::span<const double> t, double threshold,
                   const DigitiserSettings& sampling) {
  constexpr std::size_t kMostSteps = 780;
  constexpr std::string_view kBlue = "#0072b2";
  constexpr std::string_view kRed = "#d55e00";
  const auto cycle_of = [&](std::size_t sample) {
    return static_cast<double>(sampling.from + sample * sampling.window);
  };
  std::vector<Chart::Point> upper;
  std::vector<Chart::Point> lower;
  double reach = threshold;
  const std::size_t step = t.size() / kMostSteps + 1;
  for (std::size_t first = 0; first < t.size(); first += step) {
    const std::size_t end = std::min(t.size(), first + step);
    const auto [least, most] = std::ranges::minmax(t.subspan(first, end - first));
    for (const std::size_t edge : {first, end}) {
      upper.push_back({cycle_of(edge), std::max(most, 0.0)});
      lower.push_back({cycle_of(edge), std::min(least, 0.0)});
    }
    reach = std::max({reach, most, -least});
  }
  upper.insert(upper.end(), lower.rbegin(), lower.rend());

  Chart chart(title, {"cycle of the region", cycle_of(0), cycle_of(t.size())},
              {"Welch's t", -1.1 * reach, 1.1 * reach});
  chart.area(upper, kBlue);
  chart.dashed_level(threshold, kRed);
  chart.dashed_level(-threshold, kRed);
  chart.legend("t", kBlue);
  chart.legend(fmt::format("±{:.2f}", threshold), kRed);
  return chart.svg();
}

}  // namespace ringvp::traces
