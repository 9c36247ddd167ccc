// Splits a residue into its high and low bits (FIPS 204, algorithms 36 to 40), with no division.
#pragma once

#include "schemes/ml_dsa/modular.h"

struct rounding {
  int32_t gamma2;
  int32_t steps;        // the values of the high bits: (q - 1) / 2 gamma2
  uint32_t reciprocal;  // 2^48 / 2 gamma2, rounded up, which divides exactly below 2^24
};

struct parts {
  int32_t high, low;
};

static inline struct rounding rounding_of(const struct ml_dsa_parameters* p) {
#define ROUNDING(steps) {(Q - 1) / 2 / (steps), steps, ((uint64_t)(steps) << 48) / (Q - 1) + 1}
  static const struct rounding fine = ROUNDING(44), coarse = ROUNDING(16);
#undef ROUNDING
  return p->gamma2 == fine.gamma2 ? fine : coarse;
}

// `r` is in [0, q).
static inline struct parts decompose(int32_t r, struct rounding by) {
  const int32_t high = (int32_t)((uint64_t)(uint32_t)(r + by.gamma2 - 1) * by.reciprocal >> 48);
  // The last step wraps round to the first, which is q - 1 away and not q.
  const int32_t wraps = (int32_t)mask_if_negative(by.steps - 1 - high);
  return (struct parts){high & ~wraps, r - high * 2 * by.gamma2 + wraps};
}

// The high bits of `r` if its hint is set. Only verification needs this, so it may branch.
static inline int32_t hinted_high_bits(int32_t r, struct rounding by) {
  const struct parts parts = decompose(r, by);
  if (parts.low > 0) return parts.high == by.steps - 1 ? 0 : parts.high + 1;
  return parts.high == 0 ? by.steps - 1 : parts.high - 1;
}
