#include "platform/workflows/calibration/fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ringvp::platform {
namespace {

// Of weighted least squares. The last unknown is the constant.
class NormalEquations {
 public:
  explicit NormalEquations(std::size_t size)
      : matrix_(size, std::vector<double>(size)), right_(size) {}

  void add(std::vector<double> row, double constant, double target, double weight) {
    row.push_back(constant);
    for (std::size_t i = 0; i < row.size(); ++i) {
      for (std::size_t j = 0; j < row.size(); ++j) matrix_[i][j] += weight * row[i] * row[j];
      right_[i] += weight * row[i] * target;
    }
  }

  // By coordinate descent, which converges since the problem is convex. A little ridge shares the
  // weight evenly between signals that always move together.
  [[nodiscard]] std::vector<double> solve_non_negative() const {
    constexpr double kRidge = 1e-4;
    std::vector<double> x(right_.size());
    for (int sweep = 0; sweep < 50000; ++sweep) {
      for (std::size_t i = 0; i < x.size(); ++i) {
        if (matrix_[i][i] == 0) continue;
        x[i] = 0;
        const double others = std::inner_product(x.begin(), x.end(), matrix_[i].begin(), 0.0);
        x[i] = std::max(0.0, (right_[i] - others) / (matrix_[i][i] * (1 + kRidge)));
      }
    }
    return x;
  }

 private:
  std::vector<std::vector<double>> matrix_;
  std::vector<double> right_;
};

Sample mean_sample(const FitSamples& samples) {
  Sample mean{std::vector<double>(samples[0].toggles.size()), 0, 0};
  const auto count = static_cast<double>(samples.size());
  for (const Sample& sample : samples) {
    mean.energy_pj += sample.energy_pj / count;
    mean.edges += sample.edges;
    for (std::size_t i = 0; i < mean.toggles.size(); ++i)
      mean.toggles[i] += sample.toggles[i] / count;
  }
  mean.edges /= count;
  return mean;
}

}  // namespace

double LinearModel::predict(const Sample& sample) const {
  return std::inner_product(weights.begin(), weights.end(), sample.toggles.begin(),
                            constant * sample.edges);
}

LinearModel fit_weights(const std::vector<FitSamples>& trials, const LinearModel& least) {
  // An error of 1% in a trial's total weighs as much as a few % of its variance left unexplained.
  constexpr double kTotalWeight = 300;
  // Signals that always toggle alike look like the constant; they should carry their own energy.
  constexpr double kConstantWeight = 8;
  const std::size_t signals = trials[0][0].toggles.size();
  NormalEquations equations(signals + 1);
  for (const FitSamples& trial : trials) {
    const Sample mean = mean_sample(trial);
    const double square = mean.energy_pj * mean.energy_pj;
    if (square == 0) continue;
    const double mean_excess = mean.energy_pj - least.predict(mean);
    equations.add(mean.toggles, mean.edges, mean_excess, kTotalWeight / square);
    equations.add(std::vector<double>(signals), 1, 0, kConstantWeight / square);

    // A floor under the variance keeps a trial that hardly varies from dominating.
    double spread = square / 100 * static_cast<double>(trial.size());
    for (const Sample& sample : trial) spread += std::pow(sample.energy_pj - mean.energy_pj, 2);
    for (Sample sample : trial) {
      const double excess = sample.energy_pj - least.predict(sample);
      for (std::size_t i = 0; i < signals; ++i) sample.toggles[i] -= mean.toggles[i];
      equations.add(sample.toggles, sample.edges - mean.edges, excess - mean_excess, 2 / spread);
    }
  }
  std::vector<double> x = equations.solve_non_negative();
  std::ranges::transform(least.weights, x, x.begin(), std::plus());
  return {{x.begin(), x.end() - 1}, least.constant + x.back()};
}

double correlation(const std::vector<double>& a, const std::vector<double>& b) {
  const auto count = static_cast<double>(a.size());
  const auto covariance = [count](const std::vector<double>& x, const std::vector<double>& y) {
    const double mean_x = std::reduce(x.begin(), x.end()) / count;
    const double mean_y = std::reduce(y.begin(), y.end()) / count;
    double sum = 0;
    for (std::size_t i = 0; i < x.size(); ++i) sum += (x[i] - mean_x) * (y[i] - mean_y);
    return sum;
  };
  const double spread = std::sqrt(covariance(a, a) * covariance(b, b));
  return spread > 0 ? covariance(a, b) / spread : 0;
}

}  // namespace ringvp::platform
