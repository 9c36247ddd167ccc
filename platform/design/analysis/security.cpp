#include "platform/design/analysis/security.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ringvp::platform {
namespace {

double log_root_hermite_factor(double block) {
  using std::numbers::e, std::numbers::pi;
  return (std::log(pi * block) / block + std::log(block / (2 * pi * e))) / (2 * block - 2);
}

}  // namespace

double PrimalAttack::quantum_sieve_bits() const {
  return quantum_bits() + 16.4 + std::log2(8.0 * dimension);
}

std::optional<PrimalAttack> primal_attack(unsigned n, unsigned q, double sigma,
                                          std::optional<unsigned> samples) {
  const double log_q = std::log(q);
  const unsigned whole = n + samples.value_or(n) + 1;
  const double largest = whole;
  // A lattice that is smaller than the smallest block is reduced whole.
  for (unsigned block = std::min(PrimalAttack::kSmallestBlock, whole); block <= whole; ++block) {
    const double log_delta = log_root_hermite_factor(block);
    // The logarithm of the Gram-Schmidt length that the secret's projection must stay below.
    const auto reach = [&](double d) {
      return (2 * block - d) * log_delta + (1 - (n + 1) / d) * log_q;
    };
    const double smallest = std::max(n + 2, block);
    const double peak = std::clamp(std::sqrt((n + 1) * log_q / log_delta), smallest, largest);
    const double d = std::ranges::max(std::floor(peak), std::ceil(peak), {}, reach);
    if (std::log(sigma * std::sqrt(block)) <= reach(d)) {
      return PrimalAttack{block, static_cast<unsigned>(d)};
    }
  }
  return std::nullopt;
}

}  // namespace ringvp::platform
