// ML-KEM's two samplers (FIPS 203, algorithms 7 and 8).
#include "schemes/ml_kem/primitives.h"
#include "schemes/sponge.h"

static inline uint16_t* offer(uint16_t* next, uint32_t bits) {
  const uint32_t candidate = bits & 0xfff;
  *next = candidate;
  return next + (candidate < Q);
}

void ringvp_ml_kem_sample_uniform(uint16_t* values) {
  const uint16_t* const full = values + N;
  for (;;) {
    const volatile uint32_t* words = ringvp_sponge_block();
    for (const volatile uint32_t* end = words + SHAKE128; words != end; words += 3) {
      const uint32_t a = words[0], b = words[1], c = words[2];
      values = offer(offer(offer(values, a), a >> 12), a >> 24 | b << 8);
      values = offer(offer(offer(values, b >> 4), b >> 16), b >> 28 | c << 4);
      values = offer(offer(values, c >> 8), c >> 20);
      if (values >= full) return;
    }
    ringvp_sponge_advance();
  }
}

// `sums` has a field of eta bits for each count of coins.
static inline __attribute__((always_inline)) void differences(uint16_t* values, uint32_t sums,
                                                              int eta, int count) {
#pragma GCC unroll 8
  for (int i = 0; i < count; ++i, sums >>= 2 * eta) {
    const int32_t difference = (int32_t)((sums & 3) - (sums >> eta & 3));
    values[i] = add_q_if_negative(difference, Q);
  }
}

static inline uint32_t sums_of_three(uint32_t bits) {
  return (bits & 0x249249) + (bits >> 1 & 0x249249) + (bits >> 2 & 0x249249);
}

void ringvp_ml_kem_sample_noise(uint16_t* values, unsigned eta, const uint32_t* stream) {
  const uint16_t* const end = values + N;
  if (eta == 2) {
    for (; values != end; values += 8, ++stream) {
      differences(values, (*stream & 0x55555555) + (*stream >> 1 & 0x55555555), 2, 8);
    }
    return;
  }
  for (; values != end; values += 16, stream += 3) {
    const uint32_t a = stream[0], b = stream[1], c = stream[2];
    differences(values, sums_of_three(a), 3, 4);
    differences(values + 4, sums_of_three(a >> 24 | b << 8), 3, 4);
    differences(values + 8, sums_of_three(b >> 16 | c << 16), 3, 4);
    differences(values + 12, sums_of_three(c >> 8), 3, 4);
  }
}
