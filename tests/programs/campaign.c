// Does the workload's rounds one by one, each in a region and in one of two groups.
#include <ringvp/region.h>
#include <ringvp/secret.h>

#include "workload.h"

#ifndef WORKLOAD_ROUNDS
#define WORKLOAD_ROUNDS 1
#endif

int main(void) {
  uint32_t state = 1, key = 0;
  ringvp_secret(&key, sizeof key);
  for (uint32_t i = 0; i < WORKLOAD_ROUNDS; ++i) {
    const uint8_t group = next_random(&state) >> 31;
    ringvp_region_begin("round");
    ringvp_attach("round", "group", &group, 1);
    workload(1);
    ringvp_region_end("round");
  }
  return 0;
}
