#pragma once

#include "models/lattice/noise.h"

// The chance that more of a message's bits are wrong than its code corrects, as a binary logarithm.
//
// Errors cluster, since all bits share one key and one encryption's noise. Each function fixes what
// they share, takes the rest as independent and Gaussian, and averages. It scales that model until
// a single bit fails at the exact rate.
namespace ringvp::platform {

struct NoisyWord {
  unsigned bits;
  unsigned corrects;
  double log2_failure_per_bit;
};

double log2_failure_if_independent(const NoisyWord& word);

// The bits share `count` values of symmetric noise. Their deviation grows as the sum of those
// values' squares, to the power `exponent`.
double log2_failure_given_norms(const NoisyWord& word, const models::Distribution& noise,
                                unsigned count, double exponent);

// With binary noise, a third of the variance in LWE-Matrix is one offset that all bits share.
double log2_failure_given_offset(const NoisyWord& word);

// In a ring, two thirds of it are a random walk along the bits, which ends at its start negated.
double log2_failure_given_walk(const NoisyWord& word);

}  // namespace ringvp::platform
