#pragma once

#include <optional>

// What the known lattice attacks cost. Figures in bits are classical core-SVP unless named
// otherwise: only the sieves count, at 2^(0.292 dimension) each.
namespace ringvp::platform {

// The secret has n values. It and the samples' errors have the deviation sigma.
struct LweProblem {
  unsigned n, q;
  double sigma;
  unsigned samples = n;
};

// After BKZ with this block size, each Gram-Schmidt vector is shorter than the one before by the
// square of this factor.
double log_root_hermite_factor(double block_size);

// The papers count a quantum sieve with its overhead, and 8 calls for each of the dimensions.
double quantum_sieve_bits(double block_size, double dimension);

// The cheapest primal attack (Alkim, Ducas, Poeppelmann and Schwabe).
struct PrimalAttack {
  // Below this the model of BKZ does not hold, so an attack at this size is only an upper bound.
  static constexpr unsigned kSmallestBlock = 50;

  unsigned block_size;
  unsigned dimension;  // of the lattice

  [[nodiscard]] double classical_bits() const { return 0.292 * block_size; }
  [[nodiscard]] double quantum_bits() const { return 0.265 * block_size; }
};

// Empty if no block size fits.
std::optional<PrimalAttack> primal_attack(const LweProblem& problem);

// Reduces the lattice, and then finds the closest vector with one larger sieve (Liu and Nguyen).
std::optional<double> decoding_bits(const LweProblem& problem);

// Tells samples from uniform ones with short vectors of the dual lattice (Micciancio and Regev).
double dual_bits(const LweProblem& problem);

// The same on part of the secret, while the rest is guessed, or found modulo a small number by a
// Fourier transform (Guo and Johansson; MATZOV).
double dual_hybrid_bits(const LweProblem& problem);

}  // namespace ringvp::platform
