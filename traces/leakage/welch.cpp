#include "traces/leakage/welch.h"

#include <algorithm>
#include <cmath>

namespace ringvp::traces {

double welch_t(const Moments& first, const Moments& second) {
  const double floor = first.variance == 0 && second.variance == 0 ? 1.0 / 12 : 0;
  return (first.mean - second.mean) / std::sqrt((first.variance + floor) / first.count +
                                                (second.variance + floor) / second.count);
}

void GroupMeans::add(unsigned group, std::span<const std::int16_t> trace) {
  for (std::vector<std::int64_t>& sums : sums_) sums.resize(trace.size());
  std::int64_t* const sums = sums_[group].data();
  // Most components idle for most of a trace, and looking is much cheaper than adding.
  constexpr std::size_t kBlock = 256;
  for (std::size_t first = 0; first < trace.size(); first += kBlock) {
    const std::size_t end = std::min(trace.size(), first + kBlock);
    std::int16_t any = 0;
    for (std::size_t i = first; i < end; ++i) any |= trace[i];
    if (any == 0) continue;
    for (std::size_t i = first; i < end; ++i) sums[i] += trace[i];
  }
  ++counts_[group];
}

double GroupMeans::difference(std::size_t sample) const {
  return static_cast<double>(sums_[0][sample]) / static_cast<double>(counts_[0]) -
         static_cast<double>(sums_[1][sample]) / static_cast<double>(counts_[1]);
}

void WelchTest::add(unsigned group, std::span<const std::int16_t> trace) {
  means_.add(group, trace);
  squares_[group].resize(trace.size());
  std::uint64_t* const squares = squares_[group].data();
  for (std::size_t i = 0; i < trace.size(); ++i) {
    squares[i] += static_cast<std::uint32_t>(trace[i] * trace[i]);
  }
}

Moments WelchTest::moments(unsigned group, std::size_t sample) const {
  // In whole numbers, a constant sample has no variance at all.
  const __int128_t sum = means_.sum(group, sample);
  const __int128_t spread = __int128_t{squares_[group][sample]} * means_.count(group) - sum * sum;
  const auto count = static_cast<double>(means_.count(group));
  return {count, static_cast<double>(sum) / count,
          static_cast<double>(spread) / (count * (count - 1))};
}

std::vector<double> WelchTest::t() const {
  std::vector<double> t(means_.samples());
  for (std::size_t i = 0; i < t.size(); ++i) t[i] = welch_t(moments(0, i), moments(1, i));
  return t;
}

}  // namespace ringvp::traces
