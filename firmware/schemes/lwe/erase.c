// Erases what Ring-LWE's calls leave behind.
#include <ringvp/design.h>
#include <ringvp/keccak.h>
#include <ringvp/lwe.h>
#include <ringvp/multiplier.h>

#include "drivers/driver.h"
#include "runtime/runtime.h"
#include "schemes/generator.h"
#include "schemes/lwe/modular.h"
#include "schemes/lwe/partition.h"
#include "schemes/lwe/ring.h"
#include "schemes/secrets.h"

// How deep the calls go, with room for an interrupt's frame. A test holds them to it.
static unsigned stack_bytes(void) {
  enum { FRAMES = 768, DECODER = 512, POLYNOMIAL = 2 * MAX_N };
  const unsigned frames = ringvp_design()->corrects ? FRAMES + DECODER : FRAMES;
  if (!ringvp_has(RINGVP_BLOCK_SAMPLER)) return frames + 3 * POLYNOMIAL;
  return ringvp_design()->partition == RINGVP_PARTITION_OFFLOAD ? frames : frames + POLYNOMIAL;
}

// With the old key, the generator would give the same noise again.
static __attribute__((noinline)) void replace_generator_key(void) {
  uint32_t block[GENERATOR_BLOCK_WORDS];
  ringvp_generator_block(block);
  ringvp_generator_rekey(block);
}

static void erase_slots(unsigned first, unsigned count) {
  for (unsigned slot = first; slot < first + count; ++slot) {
    erase_words(slot_address(slot), ringvp_design()->n / 2);
  }
}

static enum ringvp_result erase_what_lists_use(void) {
  RINGVP_TRY(ringvp_ready(RINGVP_BLOCK_PACKER));
  RINGVP_PACKER->command = RINGVP_PACKER_COMMAND_ERASE;
  if (ringvp_has(RINGVP_BLOCK_KECCAK)) RINGVP_TRY(ringvp_keccak_clear());
  return ringvp_wait(RINGVP_BLOCK_PACKER, RINGVP_FOREVER);
}

// A multiplier keeps its last factors, or their transforms, until a product of zeros replaces them.
static enum ringvp_result erase_blocks(void) {
  erase_slots(RINGVP_WIDE(0), ringvp_design()->wide_slots);
  erase_slots(RINGVP_SMALL(0), ringvp_design()->small_slots);
  if (ringvp_has(RINGVP_BLOCK_PACKER)) RINGVP_TRY(erase_what_lists_use());
  const struct ringvp_product zeros = {
      .w = RINGVP_WIDE(1), .d = RINGVP_WIDE(0), .b = RINGVP_SMALL(0)};
  RINGVP_TRY(ringvp_multiplier_start(RINGVP_MULTIPLIER_COMMAND_MULTIPLY, zeros));
  const enum ringvp_result seeded = ringvp_lwe_seed_sampler();
  RINGVP_TRY(ringvp_wait(RINGVP_BLOCK_MULTIPLIER, RINGVP_FOREVER));
  return seeded;
}

enum ringvp_result ringvp_lwe_erase(void) {
  if (!ringvp_ring_multiplier()) return RINGVP_UNSUPPORTED;
  ringvp_ring_multiplier()->erase();
  replace_generator_key();
  // Blocks that are off hold nothing.
  const bool is_off = ringvp_has_gating() && RINGVP_POWER->accelerators == 0;
  const enum ringvp_result result =
      ringvp_has(RINGVP_BLOCK_MULTIPLIER) && !is_off ? erase_blocks() : RINGVP_OK;
  erase_stack(stack_bytes());
  return result;
}
