// What the blocks' drivers share.
#pragma once

#include <stdint.h>

#include <ringvp/block.h>
#include <ringvp/registers.h>

enum { POLYRAM_SLOT_BYTES = 0x800, BLOCK_SPACING = RINGVP_SAMPLER_BASE - RINGVP_CONTROLLER_BASE };

static inline void* slot_address(unsigned slot) {
  return (void*)(RINGVP_POLYRAM_BASE + slot * POLYRAM_SLOT_BYTES);
}

// Every block starts with the same five registers, so the controller's layout serves for all.
static inline volatile struct ringvp_controller_registers* registers_of(enum ringvp_block block) {
  return (volatile void*)(RINGVP_CONTROLLER_BASE + block * BLOCK_SPACING);
}

// A permutation is over sooner than the CPU could go to sleep and wake again. Once the block is
// idle nothing can fail, so hashing does without the driver and the cost of its checks.
static inline void await_keccak(void) {
  while (RINGVP_KECCAK->status & RINGVP_KECCAK_STATUS_BUSY) {
  }
}

// RINGVP_OK if the block is there and idle, and so can take operands and a command.
enum ringvp_result ringvp_ready(enum ringvp_block block);

// Copies whole words, to or from a device.
void ringvp_copy_words(volatile uint32_t* to, const volatile uint32_t* from, unsigned count);

// Keeps the compiler from moving accesses to RAM across a device's use of it.
static inline void compiler_barrier(void) { __asm__ volatile("" : : : "memory"); }
