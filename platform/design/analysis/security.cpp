// Costs, lengths and volumes are natural logarithms here.
#include "platform/design/analysis/security.h"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <numbers>

#include "platform/design/analysis/logarithms.h"

namespace ringvp::platform {
namespace {

using std::numbers::e, std::numbers::ln2, std::numbers::pi;

double sieve_cost(double dimension) { return 0.292 * ln2 * dimension; }

// Each sieve leaves 2^(0.2075 dimension) short vectors.
double cost_of_short_vectors(double block, double count) {
  return sieve_cost(block) + std::max(0.0, count - 0.2075 * ln2 * block);
}

// A lattice that is smaller than the smallest block is reduced whole.
unsigned smallest_block(unsigned dimension) {
  return std::min(PrimalAttack::kSmallestBlock, dimension);
}

// More samples than this make the reduced vectors longer again.
double best_dimension(const LweProblem& problem, double block, double log_delta) {
  const double n = problem.n;
  const double best = std::sqrt(n * std::log(problem.q) / log_delta);
  return std::min(std::max({best, n + 1, block}), n + problem.samples);
}

// The cost falls and then rises. It can be vast at either end, which its logarithm tames.
template <typename Cost>
double least(double from, double to, Cost cost) {
  constexpr int kPrecisionBits = 10;
  const auto tamed = [&](double x) { return std::log(cost(x)); };
  return std::exp(boost::math::tools::brent_find_minima(tamed, from, to, kPrecisionBits).second);
}

// Takes steps for as long as the cost falls.
template <typename Cost>
double descend(unsigned from, unsigned step, unsigned end, Cost cost) {
  double best = cost(from);
  for (unsigned x = from + step; x < end; x += step) {
    const double next = cost(x);
    if (next >= best) break;
    best = next;
  }
  return best;
}

// A dual vector of this length turns the errors into a bias of exp(-2 pi^2 (length sigma / q)^2),
// and it takes the inverse of its square in vectors to see that.
double vectors_to_see_bias(const LweProblem& problem, double length) {
  return std::pow(2 * pi * std::exp(length) * problem.sigma / problem.q, 2);
}

// A sieve's vectors are sqrt(4/3) times as long as its shortest.
constexpr double kSieveExcess = 0.1438;

}  // namespace

double log_root_hermite_factor(double block_size) {
  return (std::log(pi * block_size) / block_size + std::log(block_size / (2 * pi * e))) /
         (2 * block_size - 2);
}

double quantum_sieve_bits(double block_size, double dimension) {
  return 0.265 * block_size + 16.4 + std::log2(8 * dimension);
}

std::optional<PrimalAttack> primal_attack(const LweProblem& problem) {
  const unsigned n = problem.n;
  const double log_q = std::log(problem.q);
  const unsigned whole = n + problem.samples + 1;
  const double largest = whole;
  for (unsigned block = smallest_block(whole); block <= whole; ++block) {
    const double log_delta = log_root_hermite_factor(block);
    // The secret's projection must stay below this Gram-Schmidt length.
    const auto reach = [&](double d) {
      return (2 * block - d) * log_delta + (1 - (n + 1) / d) * log_q;
    };
    const double smallest = std::max(n + 2, block);
    const double peak = std::clamp(std::sqrt((n + 1) * log_q / log_delta), smallest, largest);
    const double d = std::ranges::max(std::floor(peak), std::ceil(peak), {}, reach);
    if (std::log(problem.sigma * std::sqrt(block)) <= reach(d)) {
      return PrimalAttack{block, static_cast<unsigned>(d)};
    }
  }
  return std::nullopt;
}

std::optional<double> decoding_bits(const LweProblem& problem) {
  const unsigned whole = problem.n + problem.samples + 1;
  double best = kInfinity;
  // The sieve changes little from one block size to the next, so its search goes on from the last.
  unsigned sieved = smallest_block(whole);
  for (unsigned block = smallest_block(whole); block <= whole && sieve_cost(block) < best;
       ++block) {
    const double log_delta = log_root_hermite_factor(block);
    const double d = std::round(best_dimension(problem, block, log_delta));
    // The error must be shorter than Gauss's heuristic expects of the last vectors and the target.
    const auto stands_out = [&](double size) {
      const double volume =
          (size - 1) * ((1 - problem.n / d) * std::log(problem.q) - (d - size + 1) * log_delta) +
          std::log(problem.sigma);
      const double ball = size / 2 * std::log(pi) - std::lgamma(size / 2 + 1);
      return std::log(problem.sigma * std::sqrt(size)) <= (volume - ball) / size;
    };
    while (sieved <= d && !stands_out(sieved)) ++sieved;
    while (sieved > block && stands_out(sieved - 1)) --sieved;
    if (stands_out(sieved)) best = std::min(best, log_sum(sieve_cost(block), sieve_cost(sieved)));
  }
  return std::isinf(best) ? std::nullopt : std::optional(best / ln2);
}

double dual_bits(const LweProblem& problem) {
  const unsigned whole = problem.n + problem.samples;
  // By Hoeffding's bound, a majority of so many times the vectors is right 99 times in 100.
  const double confidence = std::log(-2 * std::log(0.02));
  const auto cost = [&](double block) {
    const double log_delta = log_root_hermite_factor(block);
    const double d = best_dimension(problem, block, log_delta);
    const double length = kSieveExcess + d * log_delta + problem.n / d * std::log(problem.q);
    return cost_of_short_vectors(block, confidence + vectors_to_see_bias(problem, length));
  };
  return least(smallest_block(whole), whole, cost) / ln2;
}

double dual_hybrid_bits(const LweProblem& problem) {
  // MATZOV counts these gates for a product in the transform, and for an entry of its table.
  constexpr double kProductGates = 1024, kEntryGates = 640;
  const double sigma = problem.sigma;
  // Guessing the likeliest values first takes so much more for each coefficient.
  const double guesses = std::log(2 * std::sqrt(2 * pi) * sigma);

  const auto cost = [&](double modulus, double guessed, double transformed) {
    const double n = problem.n - guessed - transformed;
    const double candidates = guessed * guesses + transformed * std::log(modulus);
    const double beyond_bias =
        transformed / 3 * std::pow(pi * sigma / modulus, 2) + std::log(candidates + ln2);
    const double transform =
        std::log(kProductGates * (transformed + 1)) + (transformed + 1) * std::log(modulus);
    const double d = n + problem.samples;
    return least(smallest_block(static_cast<unsigned>(d)), d, [&](double block) {
      const double length = kSieveExcess + std::log(block / (2 * pi * e)) / 2 +
                            (d - block) * log_root_hermite_factor(block) +
                            n / d * std::log(problem.q);
      const double vectors = vectors_to_see_bias(problem, length) + beyond_bias;
      return log_sum(cost_of_short_vectors(block, vectors),
                     guessed * guesses + log_sum(transform, std::log(kEntryGates) + vectors));
    });
  };

  // This is the lattice estimator's search, so that the figures are those that others quote.
  constexpr unsigned kStep = 10;
  const auto with_modulus = [&](unsigned modulus) {
    return descend(0, kStep, problem.n / 2, [&](unsigned guessed) {
      return descend(0, kStep, problem.n / 2,
                     [&](unsigned transformed) { return cost(modulus, guessed, transformed); });
    });
  };
  return std::min(with_modulus(2), descend(3, 1, problem.q, with_modulus)) / ln2;
}

}  // namespace ringvp::platform
