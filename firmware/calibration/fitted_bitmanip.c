// A CPU with bit manipulation is also fitted to these, whose instructions are rare in the others.
#include "calibration/data.h"

// Zbs is spelt out, since GCC 12.2 cannot compile for it.
#define SINGLE_BIT(funct3, funct7, word, bit) \
  __asm__(".insn r 0x33, " #funct3 ", " #funct7 ", %0, %0, %1" : "+r"(word) : "r"(bit))

void fit_single_bits(void) {
  for (unsigned i = 0; i < COUNT; ++i) {
    uint32_t word = words[i];
    SINGLE_BIT(1, 0x14, word, i);            // bset
    SINGLE_BIT(1, 0x24, word, residues[i]);  // bclr
    SINGLE_BIT(1, 0x34, word, noise[i]);     // binv
    output[i] = word;
  }
}

void fit_bit_counts(void) {
  for (unsigned i = 0; i < COUNT; ++i) {
    const uint32_t larger = words[i] > sorted[i] ? words[i] : sorted[i];
    output[i] = __builtin_clz(sorted[i] | 1) + __builtin_popcount(larger);
  }
}
