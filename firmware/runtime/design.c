#include <ringvp/design.h>

#include "runtime/runtime.h"

static struct ringvp_design design = {
    .scheme = RINGVP_SCHEME_RING_LWE,
    .partition = RINGVP_PARTITION_SOFTWARE,
    .n = 256,
    .q = 7681,
    .shares = 1,
    .noise = RINGVP_NOISE_REJECTION,
    .sigma = (uint32_t)(4.51 * (1 << 24)),
    .magnitude_bits = 5,
    .small_min = -3840,
    .small_max = 3840,
};

void ringvp_read_design(void) {
  const volatile struct ringvp_config_registers* config = RINGVP_CONFIG;
  if (ringvp_read_if_there(&config->identity) >> 16 != RINGVP_CONFIG_IDENTITY >> 16) return;
  design = (struct ringvp_design){
      .configured = true,
      .scheme = config->scheme,
      .partition = config->partition,
      .blocks = config->blocks,
      .n = config->n,
      .q = config->q,
      .rank = config->rank,
      .shares = config->shares,
      .noise = config->noise,
      .sigma = config->sigma,
      .binomial_k = config->binomial_k,
      .magnitude_bits = config->magnitude_bits,
      .small_min = (int32_t)config->small_min,
      .small_max = (int32_t)config->small_max,
      .wide_slots = config->wide_slots,
      .small_slots = config->small_slots,
      .corrects = config->corrects,
  };
  ringvp_calls_switch = ringvp_has_gating() && design.blocks != RINGVP_CONFIG_BLOCKS_POWER;
}

const struct ringvp_design* ringvp_design(void) { return &design; }
