// Drives the sampler and the multiplier without the controller, and checks their product.
#include <stdio.h>

#include <ringvp/design.h>
#include <ringvp/multiplier.h>
#include <ringvp/random.h>
#include <ringvp/region.h>
#include <ringvp/sampler.h>

enum { MAX_N = 1024, TIMEOUT_US = 100000 };
enum { D = RINGVP_WIDE(0), W = RINGVP_WIDE(1), B = RINGVP_SMALL(0) };

static _Alignas(4) uint16_t d[MAX_N], b[MAX_N], w[MAX_N];

static enum ringvp_result run(void) {
  uint32_t seed[5];
  ringvp_random(seed, sizeof seed);
  RINGVP_TRY(ringvp_sampler_start_seed(seed));
  RINGVP_TRY(ringvp_wait(RINGVP_BLOCK_SAMPLER, TIMEOUT_US));

  ringvp_region_begin("sample");
  RINGVP_TRY(ringvp_sampler_start_uniform(D));
  RINGVP_TRY(ringvp_wait(RINGVP_BLOCK_SAMPLER, TIMEOUT_US));
  RINGVP_TRY(ringvp_sampler_start_noise(B));
  RINGVP_TRY(ringvp_wait(RINGVP_BLOCK_SAMPLER, TIMEOUT_US));
  ringvp_region_end("sample");

  ringvp_region_begin("multiply");
  const struct ringvp_product product = {.w = W, .d = D, .b = B};
  RINGVP_TRY(ringvp_multiplier_start(RINGVP_MULTIPLIER_COMMAND_MULTIPLY, product));
  RINGVP_TRY(ringvp_wait(RINGVP_BLOCK_MULTIPLIER, TIMEOUT_US));
  ringvp_region_end("multiply");

  RINGVP_TRY(ringvp_polyram_read(D, d));
  RINGVP_TRY(ringvp_polyram_read(B, b));
  return ringvp_polyram_read(W, w);
}

// Returns coefficient i of d b, where x^n = -1.
static uint32_t expected(uint32_t i, uint32_t n, uint32_t q) {
  uint32_t sum = 0;
  for (uint32_t j = 0; j < n; ++j) sum = (sum + b[j] * (j <= i ? d[i - j] : q - d[n + i - j])) % q;
  return sum;
}

int main(void) {
  const enum ringvp_result result = run();
  if (result != RINGVP_OK) {
    fprintf(stderr, "%s\n", ringvp_result_text(result));
    return 1;
  }
  const struct ringvp_design* design = ringvp_design();
  unsigned wrong = 0;
  for (uint32_t i = 0; i < design->n; ++i) wrong += w[i] != expected(i, design->n, design->q);
  printf("%u of %u coefficients are wrong\n", wrong, (unsigned)design->n);
  return wrong != 0;
}
