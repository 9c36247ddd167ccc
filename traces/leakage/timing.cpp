#include "traces/leakage/timing.h"

#include <algorithm>
#include <cmath>

#include "traces/leakage/threshold.h"

namespace ringvp::traces {

TimingTest::Group TimingTest::summary(unsigned group) const {
  Group result{{}, kNever, 0};
  auto& [count, mean, variance] = result.moments;
  for (const auto& [cycles, counts] : histogram_) {
    if (counts[group] == 0) continue;
    result.min_cycles = std::min(result.min_cycles, cycles);
    result.max_cycles = cycles;
    count += static_cast<double>(counts[group]);
    mean += static_cast<double>(counts[group]) * static_cast<double>(cycles - result.min_cycles);
  }
  mean = mean / count + static_cast<double>(result.min_cycles);
  for (const auto& [cycles, counts] : histogram_) {
    const double deviation = static_cast<double>(cycles) - mean;
    variance += static_cast<double>(counts[group]) * deviation * deviation / (count - 1);
  }
  return result;
}

TimingTest::Verdict TimingTest::verdict() const {
  Verdict verdict{.groups = {summary(0), summary(1)}};
  const Moments& first = verdict.groups[0].moments;
  const Moments& second = verdict.groups[1].moments;
  verdict.t = welch_t(first, second);
  verdict.threshold = t_threshold(1, std::llround(first.count + second.count));

  std::array<double, 2> below{};
  for (const auto& [cycles, counts] : histogram_) {
    below = {below[0] + static_cast<double>(counts[0]), below[1] + static_cast<double>(counts[1])};
    verdict.distance =
        std::max(verdict.distance, std::abs(below[0] / first.count - below[1] / second.count));
  }
  verdict.distance_threshold =
      std::sqrt(std::log(2 / kFalseAlarmRate) / 2 * (1 / first.count + 1 / second.count));
  verdict.leaks =
      std::abs(verdict.t) > verdict.threshold || verdict.distance > verdict.distance_threshold;
  // One time throughout needs no test of distributions, only to have come up too often for chance.
  verdict.has_enough = histogram_.size() == 1
                           ? std::exp2(1 - first.count - second.count) < kFalseAlarmRate
                           : verdict.distance_threshold < 1;
  return verdict;
}

}  // namespace ringvp::traces
