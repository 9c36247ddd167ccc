#include "models/lattice/noise.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include "tests/support/catch.h"

namespace ringvp::models {
namespace {

double sigma_of(double s) { return s / std::sqrt(2 * std::numbers::pi); }
double real_sigma(NoiseKind kind, double sigma, unsigned bits) {
  return distribution_of({kind, sigma, bits}).sigma();
}

TEST_CASE("every distribution adds up to 1 and fits its width") {
  const auto kind = GENERATE(NoiseKind::cdt, NoiseKind::binomial, NoiseKind::table,
                             NoiseKind::rejection, NoiseKind::devroye);
  for (int quarters = 2; quarters <= 64; ++quarters) {
    for (const unsigned bits : {1, 3, 7}) {
      const Distribution noise = distribution_of({kind, quarters / 4.0, bits});
      const auto& shares = noise.probabilities;
      REQUIRE(std::accumulate(shares.begin(), shares.end(), 0.0) == Approx(1).epsilon(1e-12));
      REQUIRE(*std::ranges::min_element(shares) >= 0);
      REQUIRE(noise.max() == -noise.min);
      REQUIRE(noise.max() < 1 << bits);
    }
  }
}

TEST_CASE("narrow binomials keep their deviation, and truncated Gaussians lose theirs") {
  CHECK(real_sigma(NoiseKind::binomial, 4.51, 4) == Approx(4.511).margin(1e-3));
  CHECK(real_sigma(NoiseKind::binomial, 2.66, 3) == Approx(2.597).margin(1e-3));
  CHECK(real_sigma(NoiseKind::binomial, 1.24, 2) == Approx(1.225).margin(1e-3));
  CHECK(real_sigma(NoiseKind::cdt, 4.51, 4) == Approx(4.492).margin(1e-3));
  CHECK(real_sigma(NoiseKind::cdt, 4.51, 3) == Approx(3.468).margin(1e-3));
  CHECK(real_sigma(NoiseKind::cdt, 4.51, 2) == Approx(1.771).margin(1e-3));
}

TEST_CASE("the range table has the published widths") {
  const Distribution noise = distribution_of({NoiseKind::table, sigma_of(8.62), 7});
  for (const auto& [x, addresses] : {std::pair{1, 114}, {2, 100}, {3, 81}}) {
    CHECK(noise.probabilities[x - noise.min] * 1024 == addresses);
  }
}

TEST_CASE("the CDT at the papers' width has five magnitude bits") {
  CHECK(natural_magnitude_bits(NoiseKind::cdt, 4.51) == 5);
  CHECK(natural_magnitude_bits(NoiseKind::binomial, 1.24) == 2);
  CHECK(real_sigma(NoiseKind::cdt, 4.51, 5) == Approx(4.51).margin(1e-6));
}

}  // namespace
}  // namespace ringvp::models
