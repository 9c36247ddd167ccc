#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace ringvp::traces {

// The moments are those of at least two whole numbers.
struct Moments {
  double count, mean, variance;
};

// Positive if the first mean is greater. Where neither group varies, each is given the variance
// of rounding, 1/12: t is then 0 for equal means, and otherwise large but finite.
double welch_t(const Moments& first, const Moments& second);

// Each sample's exact sum in two groups of traces of one length.
class GroupMeans {
 public:
  void add(unsigned group, std::span<const std::int16_t> trace);

  [[nodiscard]] std::size_t samples() const { return sums_[0].size(); }
  [[nodiscard]] std::uint64_t count(unsigned group) const { return counts_[group]; }
  [[nodiscard]] std::int64_t sum(unsigned group, std::size_t sample) const {
    return sums_[group][sample];
  }
  // Group 0's mean minus group 1's.
  [[nodiscard]] double difference(std::size_t sample) const;

 private:
  std::array<std::vector<std::int64_t>, 2> sums_;
  std::array<std::uint64_t, 2> counts_{};
};

// Welch's t for each sample, from exact sums: no trace is kept, and their order changes nothing.
class WelchTest {
 public:
  void add(unsigned group, std::span<const std::int16_t> trace);
  // Each group needs two traces.
  [[nodiscard]] std::vector<double> t() const;

 private:
  [[nodiscard]] Moments moments(unsigned group, std::size_t sample) const;

  GroupMeans means_;
  std::array<std::vector<std::uint64_t>, 2> squares_;
};

}  // namespace ringvp::traces
