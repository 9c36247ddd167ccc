#include <cmath>
#include <numbers>
#include <random>

#include "platform/design/analysis/bch.h"
#include "platform/design/analysis/failure.h"
#include "platform/design/analysis/security.h"
#include "tests/support/catch.h"

namespace ringvp::platform {
namespace {

using Shares = std::vector<long double>;  // of each residue

double failure(models::Ring ring, models::Noise noise) {
  return std::exp2(log2_lwe_failure(ring, models::distribution_of(noise)));
}

// Adds a value drawn from `noise`, times each factor drawn from `factors`.
Shares plus(const Shares& sum, models::Ring ring, const models::Distribution& noise,
            const models::Distribution& factors) {
  Shares result(ring.q);
  for (int x = noise.min; x <= noise.max(); ++x) {
    for (int y = factors.min; y <= factors.max(); ++y) {
      const double share =
          noise.probabilities[x - noise.min] * factors.probabilities[y - factors.min];
      const unsigned step = ring.residue(x * y);
      for (unsigned i = 0; i < ring.q; ++i) result[(i + step) % ring.q] += sum[i] * share;
    }
  }
  return result;
}

// Coefficient j, by convolving modulo q one term at a time.
long double plain_failure(models::Ring ring, const models::Distribution& noise, unsigned j,
                          int offset) {
  const models::Distribution negated{-noise.max(),
                                     {noise.probabilities.rbegin(), noise.probabilities.rend()}};
  Shares sum(ring.q);
  sum[ring.residue(-offset)] = 1;
  sum = plus(sum, ring, noise, {1, {1}});
  for (unsigned i = 0; i < 2 * ring.n; ++i)
    sum = plus(sum, ring, noise, i / 2 <= j ? noise : negated);
  const auto decode = [&](unsigned x) { return (x + ring.q / 4) % ring.q >= ring.q / 4 * 2; };
  long double wrong = 0;
  for (unsigned x = 0; x < ring.q; ++x) wrong += sum[x] * (decode(x) + !decode(x + ring.q / 2)) / 2;
  return wrong;
}

void check_logarithm(double log2_failure, long double expected) {
  if (expected == 0) {
    CHECK(log2_failure == -INFINITY);
  } else {
    CHECK(log2_failure == Approx(std::log2(expected)).epsilon(0).margin(1e-6));
  }
}

TEST_CASE("the failure rate equals a direct convolution, from one half down to none") {
  std::mt19937 random(1);
  for (int turn = 0; turn < 60; ++turn) {
    const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
    const models::Ring ring{16 + 8 * below(3), 64 + below(turn % 2 == 0 ? 300 : 1500)};
    const models::Noise noise{static_cast<models::NoiseKind>(below(3)), 0.5 + below(10) / 3.0,
                              1 + below(3)};
    CAPTURE(ring.n, ring.q, noise.kind, noise.sigma, noise.magnitude_bits);
    const models::Distribution distribution = models::distribution_of(noise);
    check_logarithm(log2_lwe_failure(ring, distribution), plain_failure(ring, distribution, 0, 0));
  }
}

TEST_CASE("the failure rate is exact where only the very largest noise fails") {
  const models::Distribution noise =
      models::distribution_of({models::NoiseKind::binomial, 1.24, 2});
  for (unsigned q = 4 * 285; q < 4 * 293; q += 3) {  // the largest noise is 32 * 9 + 3 = 291
    CAPTURE(q);
    check_logarithm(log2_lwe_failure({16, q}, noise), plain_failure({16, q}, noise, 0, 0));
  }
}

TEST_CASE("the failure rate with binary noise equals a direct convolution at each position") {
  const models::Ring ring = GENERATE(models::Ring{16, 64}, models::Ring{24, 67},
                                     models::Ring{40, 190}, models::Ring{16, 256});
  long double sum = 0;
  for (int j = 0, n = static_cast<int>(ring.n); j < n; ++j) {
    sum += plain_failure(ring, {0, {0.5, 0.5}}, j, j - (n - 3) / 2);
  }
  check_logarithm(log2_binary_failure(ring), sum / ring.n);
}

TEST_CASE("the published designs fail at their known rates") {
  CHECK(failure({256, 7681}, {models::NoiseKind::cdt, 4.51, 5}) == Approx(3.42e-5).epsilon(0.005));
  CHECK(failure({256, 7681}, {models::NoiseKind::binomial, 2.66, 3}) ==
        Approx(2.7e-33).epsilon(0.02));
  CHECK(failure({256, 1024}, {models::NoiseKind::binomial, 1.24, 2}) ==
        Approx(1.2e-13).epsilon(0.04));
  CHECK(std::exp2(log2_binary_failure({256, 256})) == Approx(1.1e-10).epsilon(0.05));
  CHECK(std::exp2(log2_binary_failure({512, 256})) == Approx(4.0e-6).epsilon(0.02));
  const double log2_failure = log2_lwe_failure(
      {256, 7681}, models::distribution_of({models::NoiseKind::binomial, 1.24, 2}));
  CHECK(std::pow(10, log2_failure * std::log10(2) + 410) == Approx(4).margin(0.5));
}

TEST_CASE("ML-KEM fails at the rates of FIPS 203") {
  const auto [rank, published] =
      GENERATE(std::pair{2, -138.8}, std::pair{3, -164.8}, std::pair{4, -174.8});
  const MlKemParameters parameters = MlKemParameters::of_rank(rank);
  // The standard's figures count all noise of 832 or more, of which the decoder survives a little.
  const double bound =
      8 + log2_expected_loss(ml_kem_noise(parameters), [](int x) { return std::abs(x) >= 832; });
  CHECK(bound == Approx(published).margin(0.06));
  CHECK(bound - (8 + log2_ml_kem_failure(parameters)) == Approx(0.25).margin(0.15));
}

TEST_CASE("the primal attack needs the known block sizes") {
  struct Case {
    unsigned n, q;
    double sigma;
    unsigned block_size;
    double sieve_bits;
  };
  for (const Case& known : {Case{256, 7681, 4.51, 237, 91.2},
                            {256, 7681, 2.66, 190, 78.8},
                            {256, 7681, 1.24, 142, 66.0},
                            {256, 7681, 2.597, 188, 78.2},
                            {256, 7681, 1.2247, 141, 65.8},
                            {256, 1024, 1.2247, 209, 83.8},
                            {256, 256, 0.5, 190, 78.6},
                            {512, 256, 0.5, 447, 147.7}}) {
    const PrimalAttack attack = primal_attack({known.n, known.q, known.sigma}).value();
    CHECK(attack.block_size == known.block_size);
    CHECK(quantum_sieve_bits(attack.block_size, attack.dimension) ==
          Approx(known.sieve_bits).margin(0.1));
  }
}

// The figures are those of the lattice estimator (Albrecht and others), under core-SVP.
TEST_CASE("the other attacks cost what the lattice estimator says") {
  struct Case {
    LweProblem problem;
    double decoding, dual, dual_hybrid;
  };
  for (const auto& [problem, decoding, dual, dual_hybrid] : {
           Case{{256, 7681, 4.51}, 70.2, 74.5, 72.7},
           {{256, 7681, 1.2247}, 42.2, 44.4, 43.4},
           {{256, 1024, 1.2247}, 62.1, 65.7, 64.0},
           {{256, 256, 0.5}, 56.8, 60.2, 55.5},
           {{512, 256, 0.5}, 131.4, 137.5, 122.1},
           {{512, 3329, 1.2247}, 119.4, 123.8, 115.5},
           {{768, 3329, 1}, 183.1, 189.2, 174.3},
           {{1024, 3329, 1}, 256.1, 264.0, 241.8},
           {{1024, 8380417, 1.4142}, 124.5, 126.7, 122.6},
           {{1280, 8380417, 2.582, 1536}, 183.0, 186.3, 184.9},
       }) {
    CAPTURE(problem.n, problem.q, problem.sigma);
    CHECK(decoding_bits(problem).value() == Approx(decoding).margin(0.4));
    CHECK(dual_bits(problem) == Approx(dual).margin(0.4));
    CHECK(dual_hybrid_bits(problem) == Approx(dual_hybrid).margin(2));
  }
}

TEST_CASE("every attack stays near the primal one, and grows with the ring") {
  std::mt19937 random(1);
  for (int turn = 0; turn < 100; ++turn) {
    const unsigned n = 128U << random() % 3;
    const LweProblem problem{n, 256U << random() % 8, 0.5 + static_cast<double>(random() % 8) / 2};
    CAPTURE(problem.n, problem.q, problem.sigma);
    const double primal = primal_attack(problem).value().classical_bits();
    CHECK(decoding_bits(problem).value() == Approx(primal + 1).margin(1));
    for (const auto attack : {dual_bits, dual_hybrid_bits}) {
      CHECK(attack(problem) == Approx(primal).epsilon(0.3).margin(6));
      CHECK(attack({2 * n, problem.q, problem.sigma}) > attack(problem));
    }
  }
}

TEST_CASE("a BCH code has its tabulated parity bits, and a message of whole bytes") {
  // Tables list (15, 11), (63, 45), (255, 191), (255, 131) and (1023, 728) for these.
  for (const auto [n, corrects, parity, message] : {std::array{16U, 1U, 4U, 8U},
                                                    {64, 3, 18, 40},
                                                    {256, 8, 64, 184},
                                                    {256, 18, 124, 128},
                                                    {1024, 30, 295, 728},
                                                    {192, 8, 64, 128}}) {
    CHECK(BchCode(n, corrects).parity_bits == parity);
    CHECK(BchCode(n, corrects).message_bits == message);
  }
}

TEST_CASE("the primal attack stops at the smallest block, and fails where none fits") {
  CHECK(primal_attack({64, 65521, 1}).value().block_size == PrimalAttack::kSmallestBlock);
  CHECK(primal_attack({16, 7681, 1}).value().block_size == 2 * 16 + 1);
  CHECK_FALSE(primal_attack({256, 64, 16}).has_value());
}

}  // namespace
}  // namespace ringvp::platform
