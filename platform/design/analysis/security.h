#pragma once

#include <optional>

namespace ringvp::platform {

// The cheapest primal attack (Alkim, Ducas, Poeppelmann and Schwabe), and its costs in bits.
struct PrimalAttack {
  // Below this the model of BKZ does not hold, so an attack at this size is only an upper bound.
  static constexpr unsigned kSmallestBlock = 50;

  unsigned block_size;
  unsigned dimension;  // of the lattice

  [[nodiscard]] double classical_bits() const { return 0.292 * block_size; }
  [[nodiscard]] double quantum_bits() const { return 0.265 * block_size; }
  // This includes the sieve's overhead and 8 calls for each dimension, as the papers count.
  [[nodiscard]] double quantum_sieve_bits() const;
};

// On a secret of n values and at most `samples` samples, by default n, with secret and errors of
// deviation sigma. Empty if no block size fits.
std::optional<PrimalAttack> primal_attack(unsigned n, unsigned q, double sigma,
                                          std::optional<unsigned> samples = std::nullopt);

}  // namespace ringvp::platform
