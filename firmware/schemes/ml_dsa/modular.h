// Arithmetic modulo ML-DSA's q on signed words, which are reduced only as far as the next step
// needs.
#pragma once

#include "schemes/ml_dsa/partition.h"
#include "schemes/products.h"
#include "schemes/secrets.h"

enum { Q_INVERSE = 58728449 };  // modulo 2^32

// GCC multiplies by a constant that it knows with shifts, which here are slower.
static inline int32_t hidden(int32_t constant) {
  return (int32_t)value_barrier((uint32_t)constant);
}

// Montgomery's product, a b / 2^32. For factors below 10q in size, it is below 3q/4.
static inline int32_t montgomery_product(int32_t a, int32_t b) {
  const int32_t multiple = low_product(low_product(a, b), hidden(Q_INVERSE));
  return high_product(a, b) - high_product(multiple, hidden(Q));
}

// For |x| < 4q, this is below 2^22 + 2^15 in size. So a residue below 2^21 in size comes out
// exactly.
static inline int32_t reduce(int32_t x) { return x - ((x + (1 << 22)) >> 23) * hidden(Q); }

// The residue in [0, q), for |x| < 4q.
static inline int32_t canonical(int32_t x) { return add_q_if_negative(reduce(x), Q); }

// Negative unless |x| < bound.
static inline int32_t margin(int32_t x, int32_t bound) { return (bound - 1 - x) | (bound - 1 + x); }
