#pragma once

#include <map>

#include "traces/leakage/welch.h"
#include "traces/signal.h"

namespace ringvp::traces {

// Do the durations of two groups differ? Welch's t compares their means, and the test of Kolmogorov
// and Smirnov their distributions: a fixed secret may well take the mean time of the random ones.
class TimingTest {
 public:
  struct Group {
    Moments moments;
    Cycles min_cycles, max_cycles;
  };
  struct Verdict {
    bool leaks;
    bool has_enough;  // executions for a pass to mean something
    std::array<Group, 2> groups;
    double t, threshold;
    double distance, distance_threshold;  // between the cumulative distributions, from 0 to 1
  };

  void add(unsigned group, Cycles cycles) { ++histogram_[cycles][group]; }
  // Each group needs two executions.
  [[nodiscard]] Verdict verdict() const;

 private:
  [[nodiscard]] Group summary(unsigned group) const;

  std::map<Cycles, std::array<std::uint64_t, 2>> histogram_;
};

}  // namespace ringvp::traces
