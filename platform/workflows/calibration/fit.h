#pragma once

#include <vector>

namespace ringvp::platform {

// One cycle: what the model counted, and what the netlist spent.
struct Sample {
  std::vector<double> toggles;
  double energy_pj;
  double edges = 1;  // of the clock
};
using FitSamples = std::vector<Sample>;

// energy = constant * edges + the sum of weight * toggles
struct LinearModel {
  std::vector<double> weights;
  double constant = 0;

  [[nodiscard]] double predict(const Sample& sample) const;
};

// Least squares in which no weight, nor the constant, is below that of `least`. It fits both each
// trial's total and the ups and downs of its cycles.
LinearModel fit_weights(const std::vector<FitSamples>& trials, const LinearModel& least);

// Pearson's; 0 if either is constant.
double correlation(const std::vector<double>& a, const std::vector<double>& b);

}  // namespace ringvp::platform
