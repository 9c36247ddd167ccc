// How the schemes handle secrets: masks and selects that no compiler can turn into branches, and
// erasure that none can drop.
//
// A mask is all ones or all zeros. A compiler that knows a value for one may branch on it, so each
// passes through a barrier.
#pragma once

#include <stdint.h>

#include <ringvp/interrupt.h>
#include <ringvp/secret.h>

// Gives `value`, of which the compiler then knows nothing. It costs no instruction.
static inline uint32_t value_barrier(uint32_t value) {
  __asm__("" : "+r"(value));
  return value;
}

static inline uint32_t mask_if_negative(int32_t value) {
  return value_barrier((uint32_t)(value >> 31));
}

static inline uint32_t mask_if_nonzero(uint32_t value) {
  return mask_if_negative((int32_t)(value | -value));
}

// `bit` is 0 or 1.
static inline uint32_t mask_of_bit(uint32_t bit) { return value_barrier(-bit); }

static inline uint32_t select_by(uint32_t mask, uint32_t if_ones, uint32_t if_zeros) {
  return if_zeros ^ ((if_zeros ^ if_ones) & mask);
}

// Maps [-q, q) to [0, q).
static inline int32_t add_q_if_negative(int32_t x, int32_t q) {
  return x + (int32_t)(mask_if_negative(x) & (uint32_t)q);
}

// All ones if the arrays differ.
static inline uint32_t mask_if_different(const uint32_t* a, const uint32_t* b, unsigned count) {
  uint32_t difference = 0;
  for (unsigned i = 0; i < count; ++i) difference |= a[i] ^ b[i];
  return mask_if_nonzero(difference);
}

// A call would have its frame in the stack that `erase_stack` erases.
static inline __attribute__((always_inline)) void erase_words(volatile uint32_t* words,
                                                              unsigned count) {
#pragma GCC unroll 8
  for (unsigned i = 0; i < count; ++i) words[i] = 0;
}

// Erases what the functions that the caller has called left below its frame: their arrays, and the
// registers that they spilled, which no C code can name. They must not have been inlined.
static inline __attribute__((always_inline)) void erase_stack(unsigned bytes) {
  uint32_t* top;
  // The stack pointer visits the lower end, so that whoever watches it sees this depth. An
  // interrupt must not save registers down there.
  const bool enabled = ringvp_interrupts_disable();
  __asm__ volatile("sub sp, sp, %1; add sp, sp, %1; mv %0, sp" : "=r"(top) : "r"(bytes));
  ringvp_interrupts_restore(enabled);
  erase_words(top - bytes / 4, bytes / 4);
}

static inline int32_t negated_by(uint32_t mask, int32_t x) {
  return (int32_t)(((uint32_t)x ^ mask) - mask);
}
