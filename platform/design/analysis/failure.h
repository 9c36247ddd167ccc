#pragma once

#include "models/lattice/noise.h"
#include "models/lattice/ring.h"
#include "platform/design/analysis/noise_sum.h"

// The chance that a bit of a random message decrypts wrongly under a fresh key, as a binary
// logarithm: minus infinity if the noise cannot reach the decoder's threshold.
namespace ringvp::platform {

// Any noise in LWE-Matrix, whose decoder takes `offset` away first; symmetric noise in Ring-LWE.
double log2_lwe_failure(models::Ring ring, const models::Distribution& noise, int offset = 0);

// Noise of 0 or 1 in a ring, with the decoder's offset, averaged over the positions.
double log2_binary_failure(models::Ring ring);

// Table 2 of FIPS 203.
struct MlKemParameters {
  unsigned rank, eta1, eta2, du, dv;

  static constexpr MlKemParameters of_rank(unsigned rank) {
    return {rank, rank == 2 ? 3U : 2U, 2, rank == 4 ? 11U : 10U, rank == 4 ? 5U : 4U};
  }
};

// What is added to a message bit. As Kyber's designers do, this takes the values that are
// compressed as uniform and independent.
std::vector<NoiseTerm> ml_kem_noise(MlKemParameters parameters);
double log2_ml_kem_failure(MlKemParameters parameters);

}  // namespace ringvp::platform
