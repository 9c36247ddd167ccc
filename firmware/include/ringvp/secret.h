// Marks for `ringvp leakage --check secrets`, which follows secrets through the chip and reports
// each branch, address and division that depends on one.
//
// The marks are HINT instructions of one cycle, which do nothing on QEMU or on silicon.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The next two are `slti x0, data, N`. The low five bits of N name the register of `size`.

// These bytes are secret until they are overwritten, and so is all that is computed from them. A
// register of your own peripheral, such as a key store, stays secret from then on.
static inline __attribute__((always_inline)) void ringvp_secret(const volatile void* data,
                                                                size_t size) {
  __asm__ volatile(".insn r 0x13, 2, 0x2a, x0, %0, %1" : : "r"(data), "r"(size) : "memory");
}

// These bytes may be known, although they come from a secret: a ciphertext, say. A register of
// your own peripheral, such as its status, stays public from then on.
static inline __attribute__((always_inline)) void ringvp_public(const volatile void* data,
                                                                size_t size) {
  __asm__ volatile(".insn r 0x13, 2, 0x2b, x0, %0, %1" : : "r"(data), "r"(size) : "memory");
}

// Gives a public copy of a value, without a trip through memory.
static inline __attribute__((always_inline)) uint32_t ringvp_public_value(uint32_t value) {
  __asm__ volatile("slti x0, %0, 0x53f" : "+r"(value));
  return value;
}
