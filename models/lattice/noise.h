#pragma once

#include <cstdint>
#include <vector>

#include "models/registers/registers.h"

namespace ringvp::models {

// With rho(x) = exp(-x^2 / 2 sigma^2), s = sigma sqrt(2 pi) and T = ceil(2s):
//   cdt        P(x) is proportional to rho(x), in a cumulative table of 32 bits.
//   binomial   The ones among k coins minus the ones among k others.
//   table      x != 0 owns 1023 rho(x) / sum(rho), rounded, of 1024 addresses; 0 owns the rest.
//   binary     0 or 1.
//   rejection  Draws x uniformly from [-T, T], and accepts it with probability rho(x).
//   devroye    Draws a real y from the normal distribution of deviation sigma, rounds it to the
//              nearest integer x, and, if |x| <= T, accepts x with probability
//              exp((y^2 - (|x| + 1/2)^2) / 2 sigma^2). So P(x) is proportional to rho(|x| + 1/2):
//              Devroye's "discrete normal", which is more pointed than the Gaussian.
using NoiseKind = regs::Noise;

struct Noise {
  NoiseKind kind;
  double sigma;             // nominal
  unsigned magnitude_bits;  // a sample keeps its sign and its magnitude modulo 2^bits
};

// Probabilities of the values from `min` on.
struct Distribution {
  int min = 0;
  std::vector<double> probabilities;

  [[nodiscard]] int max() const { return min + static_cast<int>(probabilities.size()) - 1; }
  [[nodiscard]] double mean() const;
  [[nodiscard]] double sigma() const;
};

// 2 sigma^2, rounded; at least 1.
unsigned binomial_k(double sigma);

// T, the largest magnitude of `table`, `rejection` and `devroye`.
unsigned tail_cut(double sigma);

// The width that cuts off no sample that matters: 5 at sigma = 4.51, never above 7.
unsigned natural_magnitude_bits(NoiseKind kind, double sigma);

// What the sampler really gives, after its tables' rounding and `magnitude_bits`.
Distribution distribution_of(const Noise& noise);

// For `cdt` and `table`: entry i is 2^32 times the probability of a magnitude above i, before
// `magnitude_bits` applies. At most 128 entries; empty for the other kinds.
std::vector<std::uint32_t> magnitude_tails(const Noise& noise);

}  // namespace ringvp::models
