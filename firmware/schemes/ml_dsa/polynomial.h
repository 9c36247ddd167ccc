// The steps of ML-DSA on the CPU, each on one polynomial.
#pragma once

#include <stdbool.h>

#include "schemes/ml_dsa/partition.h"

enum { SEED_WORDS = 8, HASH_WORDS = 16 };

// A polynomial in 3 bytes a coefficient, from -2^23 to 2^23 - 1.
struct compact {
  _Alignas(4) int16_t high[N];
  uint8_t low[N];
};

static inline int32_t compact_get(const struct compact* x, unsigned i) {
  return x->high[i] * 256 + x->low[i];
}

static inline void compact_set(struct compact* x, unsigned i, int32_t value) {
  x->high[i] = (int16_t)(value >> 8);
  x->low[i] = (uint8_t)value;
}

// Algorithm 41. It takes coefficients below 2^23 in size, and gives them below 10q.
void ringvp_ml_dsa_transform(int32_t x[N]);

// Algorithm 42, times the 2^32 that a Montgomery product lacks. It takes coefficients below 2^23 in
// size, and gives them below 3q/2.
void ringvp_ml_dsa_inverse(int32_t x[N]);

// Adds to `sum` the Montgomery product of a transform and one entry of the matrix, which is sampled
// on the way (algorithm 30). The sum's coefficients stay above -2^14.
void ringvp_ml_dsa_add_matrix_product(struct compact* sum, const uint32_t rho[SEED_WORDS],
                                      unsigned row, unsigned column, const int32_t factor[N]);

// Algorithm 31. It gives eta minus each coefficient, which is what a key holds.
void ringvp_ml_dsa_sample_secret(int32_t fields[N], const uint32_t seed[HASH_WORDS],
                                 unsigned index);

// One polynomial of algorithm 34. It overwrites `scratch`.
void ringvp_ml_dsa_sample_mask(int32_t y[N], const uint32_t seed[HASH_WORDS], unsigned index,
                               int32_t scratch[N]);

// Algorithm 29.
void ringvp_ml_dsa_sample_challenge(int32_t c[N], const uint32_t* commitment_hash);

static inline unsigned packed_words(unsigned bits) { return N / 32 * bits; }

// Algorithm 16, for fields below 2^bits. `words` may be `fields`.
void ringvp_ml_dsa_pack(uint32_t* words, const int32_t fields[N], unsigned bits);

// Algorithm 19: each coefficient is `top` minus its field.
void ringvp_ml_dsa_unpack(int32_t x[N], const uint32_t* words, unsigned bits, int32_t top);

// Algorithm 20, from one bit for each coefficient. At most omega of them are set.
void ringvp_ml_dsa_pack_hints(uint8_t* bytes, const uint32_t* bits);

// The checks of algorithm 21.
bool ringvp_ml_dsa_hints_are_well_formed(const uint8_t* bytes);
