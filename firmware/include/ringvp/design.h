// The design that the firmware finds itself on.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ringvp/registers.h>

#ifdef __cplusplus
extern "C" {
#endif

// The fields are the registers of the configuration block.
struct ringvp_design {
  bool configured;  // False without that block, as on QEMU. The rest then describes `software`.
  enum ringvp_scheme scheme;
  enum ringvp_partition partition;
  uint32_t blocks;  // RINGVP_CONFIG_BLOCKS_*
  uint32_t n, q, rank, shares;
  enum ringvp_noise noise;
  uint32_t sigma;  // times 2^24
  uint32_t binomial_k, magnitude_bits;
  int32_t small_min, small_max;
  uint32_t wide_slots, small_slots;
  uint32_t corrects;
};

const struct ringvp_design* ringvp_design(void);

#ifdef __cplusplus
}
#endif
