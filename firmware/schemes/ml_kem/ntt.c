// ML-KEM's transform and base multiplication (FIPS 203, algorithms 9 to 12).
#include "schemes/ml_kem/primitives.h"

enum { ROOT = 17, LAYERS = 7, INVERSE_OF_128 = 3303 };

// A constant c as the fraction c / q: ceil(2^32 c / q).
#define FRACTION(c) ((uint32_t)((((uint64_t)(c) << 32) + Q - 1) / Q))

static uint32_t twiddles[N / 2];  // as fractions

// x c mod q, below q, for x up to 2^32 / q = 387q. The low half of x times the fraction is the
// remainder over q, so two multiplications do it all.
static inline uint32_t times(uint32_t x, uint32_t fraction) {
  const uint32_t q = value_barrier(Q);  // Otherwise GCC multiplies by a long chain of shifts.
  return (uint32_t)((uint64_t)(x * fraction) * q >> 32);
}

// Barrett's reduction of any x.
static inline uint32_t reduce(uint32_t x) {
  const uint32_t q = value_barrier(Q);
  return subtract_q_once(x - (uint32_t)((uint64_t)x * (FRACTION(1) - 1) >> 32) * q);
}

void ringvp_ml_kem_make_twiddles(void) {
  uint32_t power = 1;
  for (unsigned i = 0; i < N / 2; ++i, power = power * ROOT % Q) {
    unsigned reversed = 0;
    for (int bit = 0; bit < LAYERS; ++bit) reversed = reversed << 1 | (i >> bit & 1);
    twiddles[reversed] = FRACTION(power);
  }
}

// Does `layers` layers from `first` on, in registers. A bias of 7q keeps all differences positive,
// and values stay below 15q, which fits 16 bits.
static inline __attribute__((always_inline)) void forward_pass(uint16_t* x, int first, int layers) {
  const int points = 1 << layers;
  const int span = N >> (first + layers);
  for (int k = 1 << first; k < 2 << first; ++k, x += (points - 1) * span) {
    for (const uint16_t* end = x + span; x != end; ++x) {
      uint32_t v[8];
#pragma GCC unroll 8
      for (int i = 0; i < points; ++i) v[i] = x[i * span] + (first == 0 ? LAYERS * Q : 0);
#pragma GCC unroll 3
      for (int layer = 0; layer < layers; ++layer) {
        const int half = points >> (layer + 1);
#pragma GCC unroll 8
        for (int i = 0; i < points; ++i) {
          if (i & half) continue;
          const uint32_t product =
              times(v[i + half], twiddles[(k << layer) + (i >> (layers - layer))]);
          v[i + half] = v[i] - product;
          v[i] += product;
        }
      }
#pragma GCC unroll 8
      for (int i = 0; i < points; ++i) {
        x[i * span] = first + layers == LAYERS ? times(v[i], FRACTION(1)) : v[i];
      }
    }
  }
}

void ringvp_ml_kem_transform(uint16_t* x) {
  forward_pass(x, 0, 3);
  forward_pass(x, 3, 2);
  forward_pass(x, 5, 2);
}

// Undoes those layers. Sums double with each: to 16q between passes, and to 128q in the last.
static inline __attribute__((always_inline)) void inverse_pass(uint16_t* x, int first, int layers,
                                                               uint32_t scale) {
  const int points = 1 << layers;
  const int span = N >> (first + layers);
  for (int k = (2 << first) - 1; k >= 1 << first; --k, x += (points - 1) * span) {
    for (const uint16_t* end = x + span; x != end; ++x) {
      uint32_t v[8];
#pragma GCC unroll 8
      for (int i = 0; i < points; ++i) v[i] = x[i * span];
#pragma GCC unroll 3
      for (int layer = layers - 1; layer >= 0; --layer) {
        const int half = points >> (layer + 1);
#pragma GCC unroll 8
        for (int i = 0; i < points; ++i) {
          if (i & half) continue;
          const uint32_t difference = v[i + half] - v[i] + 64 * Q;
          v[i] += v[i + half];
          v[i + half] =
              times(difference, twiddles[((k + 1) << layer) - 1 - (i >> (layers - layer))]);
        }
      }
#pragma GCC unroll 8
      for (int i = 0; i < points; ++i) x[i * span] = first == 0 ? times(v[i], scale) : v[i];
    }
  }
}

void ringvp_ml_kem_inverse(uint16_t* x, bool negate) {
  inverse_pass(x, 5, 2, 0);
  inverse_pass(x, 3, 2, 0);
  inverse_pass(x, 0, 3, negate ? FRACTION(Q - INVERSE_OF_128) : FRACTION(INVERSE_OF_128));
}

void ringvp_ml_kem_multiply(uint16_t* w, const uint16_t* a, const uint16_t* b, bool accumulate) {
  const uint32_t kept = mask_of_bit(accumulate);
  for (int k = N / 4; k < N / 2; ++k) {
    // Two neighbouring pairs have opposite constants.
#pragma GCC unroll 2
    for (int pair = 0; pair < 2; ++pair, w += 2, a += 2, b += 2) {
      const uint32_t a0 = a[0], a1 = a[1], b0 = b[0], b1 = b[1];
      const uint32_t twisted = times(pair == 0 ? b1 : Q - b1, twiddles[k]);
      w[0] = reduce(a0 * b0 + a1 * twisted + (w[0] & kept));
      w[1] = reduce(a0 * b1 + a1 * b0 + (w[1] & kept));
    }
  }
}
