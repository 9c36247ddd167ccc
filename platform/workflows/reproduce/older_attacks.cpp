#include "platform/workflows/reproduce/older_attacks.h"

#include <numbers>

#include "platform/design/analysis/logarithms.h"

namespace ringvp::platform {
namespace {

using std::numbers::ln2, std::numbers::pi, std::numbers::sqrt2;

struct ReducedLattice {
  double log_delta;
  unsigned dimension;
  double log_cost;
};

// Gives the least of `log_cost` over all block sizes, in bits.
template <typename Cost>
double cheapest(const LweProblem& problem, Cost log_cost) {
  double best = kInfinity;
  for (unsigned block = PrimalAttack::kSmallestBlock; block < problem.n + problem.samples;
       ++block) {
    const double log_delta = log_root_hermite_factor(block);
    const unsigned dimension =
        std::min<unsigned>(problem.n + problem.samples,
                           std::lround(std::sqrt(problem.n * std::log(problem.q) / log_delta)));
    const ReducedLattice lattice{log_delta, dimension, quantum_sieve_bits(block, dimension) * ln2};
    if (lattice.log_cost > best) break;
    best = std::min(best, log_cost(lattice));
  }
  return best / ln2;
}

}  // namespace

double nearest_planes_bits(const LweProblem& problem) {
  constexpr double kBitsOfANode = 15.1;
  return cheapest(problem, [&](const ReducedLattice& lattice) {
    const double d = lattice.dimension;
    const double log_mean_length = (1 - problem.n / d) * std::log(problem.q);
    double best = kInfinity;
    // Along each Gram-Schmidt vector it tries enough planes to span so many deviations.
    for (int tenths = 20; tenths <= 50; ++tenths) {
      double log_nodes = kBitsOfANode * ln2, log_success = 0;
      for (unsigned i = 0; i < lattice.dimension; ++i) {
        const double length =
            std::exp(log_mean_length + (d - 1 - 2 * i) * lattice.log_delta) / problem.sigma;
        const double planes = std::ceil(tenths / (10 * length));
        log_nodes += std::log(planes);
        log_success += std::log(std::erf(planes * length / (2 * sqrt2)));
      }
      // The attack is repeated until it has succeeded 99 times in 100.
      const double log_repeats = std::log(-std::log(0.01)) - log_success;
      best = std::min(best, log_sum(lattice.log_cost, log_nodes) + log_repeats);
    }
    return best;
  });
}

// The vectors of LLL are twice as long as the first, and each takes d^3 log2(q)^2 operations.
double rerandomised_dual_bits(const LweProblem& problem) {
  return cheapest(problem, [&](const ReducedLattice& lattice) {
    const double d = lattice.dimension;
    const double length = 2 * std::exp(d * lattice.log_delta) * std::pow(problem.q, problem.n / d);
    const double log_vectors =
        std::log(-2 * std::log(0.02)) + std::pow(2 * pi * length * problem.sigma / problem.q, 2);
    return log_sum(lattice.log_cost,
                   log_vectors + 3 * std::log(d) + 2 * std::log(std::log2(problem.q)));
  });
}

}  // namespace ringvp::platform
