// Patches a constant into a small function, calls it, and does some other work.
#include "workload.h"

static volatile uint32_t code[2] __attribute__((aligned(4096), section(".data.patched")));

uint32_t workload(uint32_t rounds) {
  uint32_t sum = 7;
  code[1] = 0x00008067;  // ret
  while (rounds-- != 0) {
    code[0] = sum << 20 | 0x50513;                                  // addi a0, a0, N
    __asm__ volatile(".insn i 0x0f, 1, x0, x0, 0" : : : "memory");  // fence.i
    sum = ((uint32_t (*)(uint32_t))(uintptr_t)code)(sum);
    for (uint32_t i = 0; i < 128; ++i) sum += next_random(&sum) >> 3;
  }
  return sum;
}
