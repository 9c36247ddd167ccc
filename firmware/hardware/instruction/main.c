// ML-KEM's number-theoretic transform, in plain C and with the instruction of butterfly.v.
#include <stdio.h>
#include <string.h>

#include <ringvp/random.h>
#include <ringvp/region.h>
#include <ringvp/user_blocks.h>

enum { N = 256, Q = 3329, ROOT = 17, ROUNDS = 16 };

static uint16_t factors[N / 2];
// Each is its factor times 2^16 / Q, so that plain C reduces without dividing.
static uint16_t scaled_factors[N / 2];

static void make_factors(void) {
  uint32_t power = 1;
  for (unsigned exponent = 0; exponent < N / 2; ++exponent) {
    unsigned reversed = 0;
    for (unsigned bit = 0; bit < 7; ++bit) reversed |= (exponent >> bit & 1) << (6 - bit);
    factors[reversed] = power;
    scaled_factors[reversed] = (power << 16) / Q;
    power = power * ROOT % Q;
  }
}

// Values grow by less than 2 Q in each of the seven layers, and are reduced only at the end.
static void transform_in_software(uint16_t* values) {
  for (unsigned half = N / 2, k = 1; half >= 2; half /= 2) {
    for (uint16_t* group = values; group != values + N; group += 2 * half, ++k) {
      const uint32_t factor = factors[k], scaled = scaled_factors[k];
      for (uint16_t* at = group; at != group + half; ++at) {
        const uint32_t term = at[half] * factor - (at[half] * scaled >> 16) * Q;
        at[half] = at[0] + 2 * Q - term;
        at[0] += term;
      }
    }
  }
  for (unsigned i = 0; i < N; ++i) values[i] -= (values[i] * 40318u >> 27) * Q;
}

static void transform_with_the_instruction(uint32_t* pairs) {
  for (unsigned half = N / 4, k = 1; half >= 1; half /= 2) {
    for (uint32_t* group = pairs; group != pairs + N / 2; group += 2 * half, ++k) {
      (void)RINGVP_CUSTOM(0, 0, factors[k], 0);
      for (uint32_t* at = group; at != group + half; ++at) {
        const uint32_t a = at[0], b = at[half];
        at[0] = RINGVP_CUSTOM(1, 0, a, b);
        at[half] = RINGVP_CUSTOM(2, 0, a, b);
      }
    }
  }
}

int main(void) {
  static uint16_t plain[N];
  static uint32_t helped[N / 2];
  make_factors();
  for (unsigned round = 0; round < ROUNDS; ++round) {
    ringvp_random(plain, sizeof plain);
    for (unsigned i = 0; i < N; ++i) plain[i] %= Q;
    memcpy(helped, plain, sizeof plain);

    ringvp_region_begin("software");
    transform_in_software(plain);
    ringvp_region_end("software");

    ringvp_region_begin("instruction");
    transform_with_the_instruction(helped);
    ringvp_region_end("instruction");

    if (memcmp(plain, helped, sizeof plain) != 0) {
      puts("the transforms differ");
      return 1;
    }
  }
  puts("the transforms agree");
}
