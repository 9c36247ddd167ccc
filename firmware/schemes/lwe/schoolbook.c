#include <ringvp/design.h>

#include "schemes/lwe/modular.h"
#include "schemes/lwe/ring.h"

enum { OUTPUTS = 8 };  // summed side by side, in registers

static _Alignas(4) int16_t factor[MAX_N];  // centred
static uint32_t terms;                     // that can be summed between reductions: at least 2

static void prepare(const uint16_t* b, uint32_t bound) {
  const struct ringvp_design* design = ringvp_design();
  const int32_t q = (int32_t)design->q;
  for (uint32_t j = 0; j < design->n; ++j) factor[j] = centre(b[j], q);
  terms = terms_that_fit(q / 2, bound, q);
}

// sums[i] += b[j] x[i - j] for j below `step`. Each x is loaded once for all its products.
static inline __attribute__((always_inline)) void accumulate(int32_t* sums, const int16_t* x,
                                                             const int16_t* b, int step) {
#pragma GCC unroll 8
  for (int j = 0; j < step; ++j) {
#pragma GCC unroll 8
    for (int i = 0; i < OUTPUTS; ++i) {
      sums[i] += b[j] * x[i - j];
      // Otherwise GCC gathers all the products first, and runs out of registers.
      __asm__("" : "+r"(sums[i]));
    }
  }
}

static inline __attribute__((always_inline)) void convolve(uint16_t* w, const int16_t* x,
                                                           const uint16_t* u, int step) {
  const int n = (int)ringvp_design()->n;
  const struct modulus modulus = modulus_of(ringvp_design()->q);
  const int run = terms < (uint32_t)n ? (int)terms / step * step : n;
  for (int first = 0; first < n; first += OUTPUTS) {
    int32_t sums[OUTPUTS];
#pragma GCC unroll 8
    for (int i = 0; i < OUTPUTS; ++i) sums[i] = u[first + i];
    for (int j = 0; j < n;) {
      const int end = j + run < n ? j + run : n;
      for (; j < end; j += step) accumulate(sums, x + first - j, factor + j, step);
#pragma GCC unroll 8
      for (int i = 0; i < OUTPUTS; ++i) sums[i] = reduce(sums[i], modulus);
    }
#pragma GCC unroll 8
    for (int i = 0; i < OUTPUTS; ++i) w[first + i] = sums[i];
  }
}

static void multiply_add(uint16_t* w, const uint16_t* d, const uint16_t* u) {
  const uint32_t n = ringvp_design()->n;
  const int32_t q = (int32_t)ringvp_design()->q;
  // d, centred, after its own negation: x^n = -1 then needs no test in the loop.
  int16_t wrapped[2 * MAX_N];
  for (uint32_t i = 0; i < n; ++i) {
    wrapped[n + i] = centre(d[i], q);
    wrapped[i] = -wrapped[n + i];
  }
  if (terms >= 8) {
    convolve(w, wrapped + n, u, 8);
  } else {
    convolve(w, wrapped + n, u, 2);
  }
}

static void erase(void) { erase_words((uint32_t*)factor, ringvp_design()->n / 2); }

const struct ring_multiplier ringvp_schoolbook = {prepare, multiply_add, erase};
