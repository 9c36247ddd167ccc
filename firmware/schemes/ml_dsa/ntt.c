// ML-DSA's transform and its inverse. Each makes three passes, of up to three layers in registers.
#include "schemes/ml_dsa/modular.h"
#include "schemes/ml_dsa/polynomial.h"

#define TIMES(a, b) ((int64_t)(a) * (b) % Q)

// The standard's root of unity, to the power in each name.
enum {
  ROOT_1 = 1753,
  ROOT_2 = TIMES(ROOT_1, ROOT_1),
  ROOT_4 = TIMES(ROOT_2, ROOT_2),
  ROOT_8 = TIMES(ROOT_4, ROOT_4),
  ROOT_16 = TIMES(ROOT_8, ROOT_8),
  ROOT_32 = TIMES(ROOT_16, ROOT_16),
  ROOT_64 = TIMES(ROOT_32, ROOT_32),
  ROOT_128 = TIMES(ROOT_64, ROOT_64),
  SCALE = (1 << 24) % Q,  // 2^32 / N
};

// A constant c, below q/2 in size, and 2^32 c / q.
struct factor {
  int32_t value, fraction;
};

#define CENTRED(c) (((c) + Q / 2) % Q - Q / 2)
#define FACTOR(c) {CENTRED(c), CENTRED(c) * (INT64_C(1) << 32) / Q}

// Entry i is the root to the power of i with its bits reversed. So the second half of any run of
// entries is the first half times one power, and the compiler can make the table.
#define TWIDDLES_2(c) FACTOR(c), FACTOR(TIMES(c, ROOT_128))
#define TWIDDLES_4(c) TWIDDLES_2(c), TWIDDLES_2(TIMES(c, ROOT_64))
#define TWIDDLES_8(c) TWIDDLES_4(c), TWIDDLES_4(TIMES(c, ROOT_32))
#define TWIDDLES_16(c) TWIDDLES_8(c), TWIDDLES_8(TIMES(c, ROOT_16))
#define TWIDDLES_32(c) TWIDDLES_16(c), TWIDDLES_16(TIMES(c, ROOT_8))
#define TWIDDLES_64(c) TWIDDLES_32(c), TWIDDLES_32(TIMES(c, ROOT_4))
#define TWIDDLES_128(c) TWIDDLES_64(c), TWIDDLES_64(TIMES(c, ROOT_2))
static const struct factor twiddles[N] = {TWIDDLES_128(1), TWIDDLES_128(ROOT_1)};

// The inverse's last layer scales both its results.
static const struct factor scale = FACTOR(SCALE), scaled_twiddle = FACTOR(TIMES(SCALE, ROOT_128));

// Shoup's product. It lies between 0 and q, give or take |x| q / 2^32.
static inline int32_t times(int32_t x, struct factor c) {
  return (int32_t)((uint32_t)low_product(x, c.value) -
                   (uint32_t)low_product(high_product(x, c.fraction), hidden(Q)));
}

static inline struct factor in_registers(struct factor c) {
  return (struct factor){hidden(c.value), hidden(c.fraction)};
}

static inline __attribute__((always_inline)) void forward_layer(int32_t* v, int points, int layer,
                                                                const struct factor* factors) {
  const int half = points >> (layer + 1);
#pragma GCC unroll 8
  for (int i = 0; i < points; ++i) {
    if (i & half) continue;
    const int32_t product = times(v[i + half], factors[(points + i) / (2 * half)]);
    v[i + half] = v[i] - product;
    v[i] += product;
  }
}

// The sums double in each layer, and after all eight they just fit a word.
static inline __attribute__((always_inline)) void inverse_layer(int32_t* v, int points, int layer,
                                                                const struct factor* factors,
                                                                bool scales) {
  const int half = points >> (layer + 1);
#pragma GCC unroll 8
  for (int i = 0; i < points; ++i) {
    if (i & half) continue;
    const int32_t sum = v[i] + v[i + half];
    v[i + half] = times(v[i + half] - v[i], factors[(points + i) / (2 * half)]);
    v[i] = scales ? times(sum, in_registers(scale)) : sum;
  }
}

// Does `layers` layers from `first` on. The inverse takes each layer's twiddles backwards.
static inline __attribute__((always_inline)) void pass(int32_t* x, int first, int layers,
                                                       bool inverse) {
  const int points = 1 << layers;
  const int span = N >> (first + layers);
  const bool is_last = inverse && first == 0;
  for (int block = 0; block < 1 << first; ++block, x += (points - 1) * span) {
    struct factor factors[8];  // Those of a layer start at 2^layer.
#pragma GCC unroll 7
    for (int i = 1; i < points; ++i) {
      const int layer = (i >= 2) + (i >= 4);
      const int start = 1 << (first + layer), offset = ((block - 1) * (1 << layer)) + i;
      const struct factor* twiddle = &twiddles[inverse ? 2 * start - 1 - offset : start + offset];
      factors[i] = in_registers(is_last && i == 1 ? scaled_twiddle : *twiddle);
    }
    for (const int32_t* end = x + span; x != end; ++x) {
      int32_t v[8];
#pragma GCC unroll 8
      for (int i = 0; i < points; ++i) v[i] = x[i * span];
#pragma GCC unroll 3
      for (int step = 0; step < layers; ++step) {
        if (inverse) {
          inverse_layer(v, points, layers - 1 - step, factors, is_last && step == layers - 1);
        } else {
          forward_layer(v, points, step, factors);
        }
      }
#pragma GCC unroll 8
      for (int i = 0; i < points; ++i) x[i * span] = v[i];
    }
  }
}

void ringvp_ml_dsa_transform(int32_t x[N]) {
  pass(x, 0, 3, false);
  pass(x, 3, 3, false);
  pass(x, 6, 2, false);
}

void ringvp_ml_dsa_inverse(int32_t x[N]) {
  pass(x, 5, 3, true);
  pass(x, 2, 3, true);
  pass(x, 0, 2, true);
}
