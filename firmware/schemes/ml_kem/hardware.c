// ML-KEM's primitives on the sampler and the multiplier, which work beside each other and the CPU.
#include <ringvp/multiplier.h>
#include <ringvp/sampler.h>

#include "drivers/driver.h"
#include "schemes/ml_kem/primitives.h"
#include "schemes/sponge.h"

enum { VALUES_PER_BLOCK = SHAKE128 * 32 / 12 };

static uint32_t sampler_slots, multiplier_slots;  // a bit for each that the block may be using
static enum ringvp_result first_failure;

static void note(enum ringvp_result result) {
  if (first_failure == RINGVP_OK) first_failure = result;
}

static uint32_t bit(int slot) { return slot == NO_SLOT ? 0 : 1u << slot; }

// Waits for the blocks that use any of these slots.
static void claim(uint32_t slots) {
  if (sampler_slots & slots) {
    note(ringvp_wait(RINGVP_BLOCK_SAMPLER, RINGVP_FOREVER));
    sampler_slots = 0;
  }
  if (multiplier_slots & slots) {
    note(ringvp_wait(RINGVP_BLOCK_MULTIPLIER, RINGVP_FOREVER));
    multiplier_slots = 0;
  }
}

// Values are packed and unpacked in place, which saves a copy to or from main RAM.
static uint16_t* open_slot(int slot) {
  claim(bit(slot));
  compiler_barrier();
  return (uint16_t*)(RINGVP_POLYRAM_BASE + slot * POLYRAM_SLOT_BYTES);
}

static void sample_uniform(int slot) {
  claim(bit(slot) | sampler_slots);
  for (unsigned fill = 0; fill < N && first_failure == RINGVP_OK;) {
    note(ringvp_sampler_start_stream_uniform(slot, fill, ringvp_sponge_block(), 4 * SHAKE128));
    // The sampler has its own copy, so a block that is sure to be needed can be made meanwhile.
    const bool needs_more = fill + VALUES_PER_BLOCK < N;
    if (needs_more) ringvp_sponge_advance();
    note(ringvp_wait(RINGVP_BLOCK_SAMPLER, RINGVP_FOREVER));
    fill = ringvp_sampler_fill();
    if (!needs_more && fill < N) ringvp_sponge_advance();
  }
}

static void sample_noise(int slot, unsigned eta, const uint32_t* stream) {
  claim(bit(slot) | sampler_slots);
  note(ringvp_sampler_start_stream_binomial(slot, eta, stream));
  sampler_slots = bit(slot);
}

static void start(enum ringvp_multiplier_command command, struct ringvp_product product,
                  uint32_t slots) {
  claim(slots | multiplier_slots);
  compiler_barrier();
  note(ringvp_multiplier_start(command, product));
  multiplier_slots = slots;
}

static void transform(int slot) {
  start(RINGVP_MULTIPLIER_COMMAND_TRANSFORM, (struct ringvp_product){.w = slot, .d = slot},
        bit(slot));
}

static void multiply(int w, int a, int b, bool accumulate) {
  const uint8_t options = accumulate ? RINGVP_MULTIPLIER_OPTIONS_ADD_U : 0;
  start(RINGVP_MULTIPLIER_COMMAND_BASE_MULTIPLY,
        (struct ringvp_product){.w = w, .d = a, .b = b, .u = w, .options = options},
        bit(w) | bit(a) | bit(b));
}

static void inverse(int w, bool negate, int u, int v) {
  struct ringvp_product product = {
      .w = w, .d = w, .u = u, .options = RINGVP_MULTIPLIER_OPTIONS_ADD_U};
  if (negate) product.options |= RINGVP_MULTIPLIER_OPTIONS_NEGATE;
  if (v != NO_SLOT) {
    product.v = v;
    product.options |= RINGVP_MULTIPLIER_OPTIONS_ADD_V;
  }
  start(RINGVP_MULTIPLIER_COMMAND_INVERSE, product, bit(w) | bit(u) | bit(v));
}

// A stream of zeros replaces the sampler's last one, and gives zeros for slot 0.
static void erase(unsigned count) {
  static const uint32_t zeros[sizeof RINGVP_SAMPLER->stream / 4];
  claim(UINT32_MAX);
  compiler_barrier();
  multiplier_slots = bit(count) - 2;
  note(ringvp_multiplier_start_erase(multiplier_slots));
  sample_noise(0, 3, zeros);
}

static enum ringvp_result finish(void) {
  claim(UINT32_MAX);
  const enum ringvp_result result = first_failure;
  first_failure = RINGVP_OK;
  return result;
}

const struct ml_kem_primitives ringvp_ml_kem_hardware = {
    .open = open_slot,
    .sample_uniform = sample_uniform,
    .sample_noise = sample_noise,
    .transform = transform,
    .multiply = multiply,
    .inverse = inverse,
    .erase = erase,
    .finish = finish,
};
