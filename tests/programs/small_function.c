// Calls a function of 20 instructions.
#include "workload.h"

__attribute__((noinline)) uint32_t stir(uint32_t state) {
  next_random(&state);
  next_random(&state);
  return next_random(&state) + 1;
}

uint32_t workload(uint32_t rounds) {
  uint32_t sum = 7;
  while (rounds-- != 0) sum += stir(sum);
  return sum;
}
