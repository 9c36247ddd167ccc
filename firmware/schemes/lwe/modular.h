// Arithmetic modulo a q from 64 to 65535, with no branch and no division.
#pragma once

#include <stdint.h>

#include "schemes/products.h"
#include "schemes/secrets.h"

enum { MAX_N = 1024 };

struct modulus {
  int32_t q;
  int32_t reciprocal;  // floor(2^32 / q)
};

static inline struct modulus modulus_of(uint32_t q) {
  return (struct modulus){(int32_t)q, (int32_t)((0 - q) / q + 1)};
}

static inline int32_t add_mod(int32_t a, int32_t b, int32_t q) {
  return add_q_if_negative(a + b - q, q);
}

// Maps [0, q) to [-floor(q/2), ceil(q/2)).
static inline int32_t centre(int32_t x, int32_t q) {
  return x - ((int32_t)mask_if_negative((q - 1) / 2 - x) & q);
}

// Barrett's reduction of any x to [0, q). The estimate of x/q is off by less than 3/2 downward and
// 1/2 upward, which leaves a value in (-q/2, 3q/2).
static inline int32_t reduce(int32_t x, struct modulus m) {
  const int32_t rest = (int32_t)((uint32_t)x - (uint32_t)high_product(x, m.reciprocal) * m.q);
  return add_q_if_negative(add_q_if_negative(rest, m.q) - m.q, m.q);
}

// How many products of factors up to these magnitudes, and a value below q, fit an int32_t.
static inline uint32_t terms_that_fit(uint32_t a_bound, uint32_t b_bound, uint32_t q) {
  return (INT32_MAX - q) / (a_bound * b_bound);
}
