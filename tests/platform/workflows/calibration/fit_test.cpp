#include "platform/workflows/calibration/fit.h"

#include <random>

#include "tests/support/catch.h"

namespace ringvp::platform {
namespace {

std::vector<FitSamples> trials_of(const LinearModel& truth) {
  std::mt19937 random(1);
  std::vector<FitSamples> trials(8);
  for (FitSamples& trial : trials) {
    const unsigned bound = 2 + random() % 12;
    for (int cycle = 0; cycle < 200; ++cycle) {
      Sample sample;
      for (std::size_t i = 0; i < truth.weights.size(); ++i)
        sample.toggles.push_back(random() % bound);
      sample.energy_pj = truth.predict(sample);
      trial.push_back(sample);
    }
  }
  return trials;
}

TEST_CASE("the fit finds the weights that made the energies") {
  const LinearModel truth{{0.5, 0, 2, 1.25}, 10};
  const LinearModel found = fit_weights(trials_of(truth), {.constant = 10});
  for (std::size_t i = 0; i < truth.weights.size(); ++i) {
    CHECK(found.weights[i] == Approx(truth.weights[i]).margin(0.01));
  }
  CHECK(found.constant == Approx(10).margin(0.05));
}

TEST_CASE("no weight is negative, and the constant keeps its floor") {
  const LinearModel found = fit_weights(trials_of({{2, -0.5}, 20}), {.constant = 21});
  CHECK(found.weights[0] > 0);
  CHECK(found.weights[1] == 0);
  CHECK(found.constant == 21);
}

TEST_CASE("a weight keeps its floor, and the others make up for it") {
  const LinearModel found = fit_weights(trials_of({{2, 0}, 20}), {{0, 0.5}, 20});
  CHECK(found.weights[0] < 1.9);
  CHECK(found.weights[1] == 0.5);
}

TEST_CASE("correlation is Pearson's") {
  CHECK(correlation({1, 2, 3}, {5, 7, 9}) == Approx(1));
  CHECK(correlation({1, 2, 3, 4}, {1, 3, 2, 4}) == Approx(0.8));
  CHECK(correlation({1, 2, 3}, {4, 4, 4}) == 0);
}

}  // namespace
}  // namespace ringvp::platform
