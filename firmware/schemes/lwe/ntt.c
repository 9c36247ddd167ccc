// The negacyclic transform for any fitting n and q, two layers to a pass.
//
// Values are 32 bits wide and are reduced only where they are multiplied. Forward they grow by less
// than 2q a layer; backward they double, to at most 2^11 q.
#include <ringvp/design.h>

#include "schemes/lwe/modular.h"
#include "schemes/lwe/ring.h"

// A centred constant with its share of Barrett's reduction done beforehand.
struct constant {
  int32_t value;
  int32_t quotient;  // 2^32 value / q
};

static struct constant twiddles[MAX_N];  // powers of a 2n-th root of unity, in bit-reversed order
static struct constant scale;            // 2^32 / n: undoes the inverse's n and Montgomery's 2^-32
static uint32_t q_inverse;               // modulo 2^32
static int32_t factor[MAX_N];

// The result lies in (-q/2, 3q/2) for any x.
static inline int32_t times(int32_t x, struct constant c, int32_t q) {
  return (int32_t)((uint32_t)x * c.value - (uint32_t)high_product(x, c.quotient) * q);
}

// a b / 2^32, in (-q, q) while |a b| < 2^31 q.
static inline int32_t montgomery_product(int32_t a, int32_t b, int32_t q) {
  return high_product(a, b) - high_product((int32_t)((uint32_t)a * b * q_inverse), q);
}

static struct constant constant_of(uint32_t value, uint32_t q) {
  const uint32_t shifted = value << 16;
  const uint32_t quotient = (shifted / q) << 16 | ((shifted % q) << 16) / q;
  return (struct constant){centre((int32_t)value, (int32_t)q), (int32_t)quotient};
}

static uint32_t power(uint32_t base, uint32_t exponent, uint32_t q) {
  uint32_t result = 1;
  for (; exponent != 0; exponent >>= 1, base = base * base % q) {
    if (exponent & 1) result = result * base % q;
  }
  return result;
}

// 0 if there is none. Every prime below 2^16 has a non-residue below 64.
static uint32_t root_of_minus_one(uint32_t n, uint32_t q) {
  if ((n & (n - 1)) != 0 || (q - 1) % (2 * n) != 0) return 0;
  for (uint32_t base = 2; base < 64; ++base) {
    const uint32_t root = power(base, (q - 1) / (2 * n), q);
    if (power(root, n, q) == q - 1) return root;
  }
  return 0;
}

bool ringvp_ntt_init(void) {
  const uint32_t n = ringvp_design()->n;
  const uint32_t q = ringvp_design()->q;
  const uint32_t root = root_of_minus_one(n, q);
  if (root == 0) return false;

  twiddles[0] = constant_of(1, q);
  for (uint32_t half = 1; half < n; half *= 2) {
    const uint32_t step = power(root, n / (2 * half), q);
    for (uint32_t i = 0; i < half; ++i) {
      twiddles[half + i] =
          constant_of(add_q_if_negative(twiddles[i].value, (int32_t)q) * step % q, q);
    }
  }
  scale = constant_of((q - (q - 1) / n) * ((0 - q) % q) % q, q);
  // Newton's iteration doubles the correct bits, of which q itself has three.
  q_inverse = q;
  for (int i = 0; i < 4; ++i) q_inverse *= 2 - q * q_inverse;
  return true;
}

static inline void forward_butterfly(int32_t* a, int32_t* b, struct constant twiddle, int32_t q) {
  const int32_t product = times(*b, twiddle, q);
  *b = *a - product;
  *a += product;
}

// The inverse of a twiddle is the negated twiddle from the other end of its layer.
static inline void inverse_butterfly(int32_t* a, int32_t* b, struct constant mirrored, int32_t q) {
  const int32_t difference = *b - *a;
  *a += *b;
  *b = times(difference, mirrored, q);
}

static void forward(int32_t* x, const uint16_t* values, uint32_t n, int32_t q) {
  // An odd number of layers leaves one over, which is done on the way in.
  uint32_t groups = 1;
  if (n & 0xaaaaaaaa) {
    const struct constant twiddle = twiddles[1];
    for (uint32_t i = 0; i < n / 2; ++i) {
      int32_t a = values[i], b = values[n / 2 + i];
      forward_butterfly(&a, &b, twiddle, q);
      x[i] = a, x[n / 2 + i] = b;
    }
    groups = 2;
  } else {
#pragma GCC unroll 4
    for (uint32_t i = 0; i < n; ++i) x[i] = values[i];
  }
  for (uint32_t span = n / groups / 4; span > 0; span /= 4, groups *= 4) {
    int32_t* at = x;
    for (uint32_t k = groups; k < 2 * groups; ++k, at += 3 * span) {
      const struct constant outer = twiddles[k], low = twiddles[2 * k], high = twiddles[2 * k + 1];
      for (const int32_t* end = at + span; at != end; ++at) {
        int32_t a = at[0], b = at[span], c = at[2 * span], d = at[3 * span];
        forward_butterfly(&a, &c, outer, q);
        forward_butterfly(&b, &d, outer, q);
        forward_butterfly(&a, &b, low, q);
        forward_butterfly(&c, &d, high, q);
        at[0] = a, at[span] = b, at[2 * span] = c, at[3 * span] = d;
      }
    }
  }
}

static void inverse(int32_t* x, uint32_t n, int32_t q) {
  uint32_t span = 1;
  for (uint32_t groups = n / 4; groups > 0; groups /= 4, span *= 4) {
    int32_t* at = x;
    for (uint32_t k = 2 * groups - 1; k >= groups; --k, at += 3 * span) {
      const struct constant outer = twiddles[k], low = twiddles[2 * k + 1], high = twiddles[2 * k];
      for (const int32_t* end = at + span; at != end; ++at) {
        int32_t a = at[0], b = at[span], c = at[2 * span], d = at[3 * span];
        inverse_butterfly(&a, &b, low, q);
        inverse_butterfly(&c, &d, high, q);
        inverse_butterfly(&a, &c, outer, q);
        inverse_butterfly(&b, &d, outer, q);
        at[0] = a, at[span] = b, at[2 * span] = c, at[3 * span] = d;
      }
    }
  }
  const struct constant last = twiddles[1];
  for (uint32_t i = 0; i < n - span; ++i) inverse_butterfly(&x[i], &x[span + i], last, q);
}

static void prepare(const uint16_t* b, uint32_t bound) {
  (void)bound;
  forward(factor, b, ringvp_design()->n, (int32_t)ringvp_design()->q);
}

static void multiply_add(uint16_t* w, const uint16_t* d, const uint16_t* u) {
  const uint32_t n = ringvp_design()->n;
  const int32_t q = (int32_t)ringvp_design()->q;
  int32_t x[MAX_N];
  forward(x, d, n, q);
#pragma GCC unroll 2
  for (uint32_t i = 0; i < n; ++i) x[i] = montgomery_product(x[i], factor[i], q);
  inverse(x, n, q);
#pragma GCC unroll 2
  for (uint32_t i = 0; i < n; ++i) {
    const int32_t sum = times(x[i], scale, q) + u[i] - q;  // in (-3q/2, 3q/2)
    const int32_t lifted = add_q_if_negative(add_q_if_negative(sum, q), q);
    w[i] = add_q_if_negative(lifted - q, q);
  }
}

static void erase(void) { erase_words((uint32_t*)factor, ringvp_design()->n); }

const struct ring_multiplier ringvp_ntt = {prepare, multiply_add, erase};
