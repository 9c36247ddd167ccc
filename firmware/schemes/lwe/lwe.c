#include <ringvp/lwe.h>

#include <string.h>

#include <ringvp/design.h>
#include <ringvp/random.h>
#include <ringvp/sampler.h>

#include "schemes/lwe/bch.h"
#include "schemes/lwe/modular.h"
#include "schemes/lwe/noise.h"
#include "schemes/lwe/partition.h"
#include "schemes/lwe/ring.h"
#include "schemes/switched.h"

static struct lwe_partition chosen;
static const struct ring_multiplier* ring_multiplier;
static struct {
  size_t public_key, secret_key, ciphertext, message;
} bytes;

static struct lwe_partition partition_of(const struct ringvp_design* design) {
  if (design->scheme == RINGVP_SCHEME_MATRIX_LWE) return ringvp_lwe_matrix;
  if (design->partition == RINGVP_PARTITION_SOFTWARE) return ringvp_lwe_software;
  struct lwe_partition hardware =
      design->partition == RINGVP_PARTITION_OFFLOAD ? ringvp_lwe_offload : ringvp_lwe_assisted;
  if (!ringvp_has(RINGVP_BLOCK_SAMPLER)) {
    hardware.keygen = ringvp_lwe_software.keygen;
    hardware.encrypt = ringvp_lwe_software.encrypt;
  }
  return hardware;
}

// The calls are timed against published hardware, so without gating they do not even ask about it.
static enum ringvp_result start_blocks(void) {
  if (ringvp_calls_switch) ringvp_lwe_switch_calls(&chosen);
  return ringvp_lwe_seed_sampler();
}

enum ringvp_result ringvp_lwe_init(void) {
  const struct ringvp_design* design = ringvp_design();
  if (design->scheme == RINGVP_SCHEME_ML_KEM) return RINGVP_UNSUPPORTED;
  chosen = partition_of(design);
  const struct ringvp_lwe_sizes sizes = ringvp_lwe_sizes();
  bytes.public_key = 2 * sizes.public_key;
  bytes.secret_key = 2 * sizes.secret_key;
  bytes.ciphertext = 2 * sizes.ciphertext;
  bytes.message = sizes.message_bytes;
  ringvp_noise_init();
  ring_multiplier = ringvp_ntt_init() ? &ringvp_ntt : &ringvp_schoolbook;
  RINGVP_TRY(SWITCHED(start_blocks()));
  if (design->corrects == 0) return RINGVP_OK;
  const enum ringvp_result result = ringvp_lwe_correct_calls(&chosen);
  if (result != RINGVP_OK) chosen = (struct lwe_partition){0};
  return result;
}

const struct ring_multiplier* ringvp_ring_multiplier(void) { return ring_multiplier; }

struct ringvp_lwe_sizes ringvp_lwe_sizes(void) {
  const struct ringvp_design* design = ringvp_design();
  const size_t n = design->n;
  if (design->scheme == RINGVP_SCHEME_MATRIX_LWE) {
    const size_t bits = MATRIX_MESSAGE_BITS;
    return (struct ringvp_lwe_sizes){(n + bits) * n, bits * n, bits * n, n + bits, bits / 8};
  }
  const size_t message = design->corrects ? ringvp_bch_message_bytes(n, design->corrects) : n / 8;
  return (struct ringvp_lwe_sizes){2 * n, n, design->shares == 2 ? 2 * n : n, 2 * n, message};
}

static enum ringvp_result check_call(const void* a, const void* b, const void* c) {
  if (!chosen.keygen) return RINGVP_UNSUPPORTED;
  return ((uintptr_t)a | (uintptr_t)b | (uintptr_t)c) % 4 == 0 ? RINGVP_OK : RINGVP_BAD_OPERAND;
}

enum ringvp_result ringvp_lwe_keygen(uint16_t* public_key, uint16_t* secret_key) {
  RINGVP_TRY(check_call(public_key, secret_key, NULL));
  const enum ringvp_result result = chosen.keygen(public_key, secret_key);
  ringvp_public(public_key, bytes.public_key);
  return result;
}

enum ringvp_result ringvp_lwe_encrypt(const uint16_t* public_key, const uint8_t* message,
                                      uint16_t* ciphertext) {
  RINGVP_TRY(check_call(public_key, message, ciphertext));
  ringvp_secret(message, bytes.message);
  const enum ringvp_result result = chosen.encrypt(public_key, message, ciphertext);
  ringvp_public(ciphertext, bytes.ciphertext);
  return result;
}

enum ringvp_result ringvp_lwe_decrypt(uint16_t* secret_key, const uint16_t* ciphertext,
                                      uint8_t* message) {
  RINGVP_TRY(check_call(secret_key, ciphertext, message));
  ringvp_secret(secret_key, bytes.secret_key);
  return chosen.decrypt(secret_key, ciphertext, message);
}

enum ringvp_result ringvp_lwe_import_secret(const uint16_t* secret, uint16_t* secret_key) {
  const struct ringvp_design* design = ringvp_design();
  const int32_t q = (int32_t)design->q;
  const size_t count = ringvp_lwe_sizes().secret;
  ringvp_secret(secret, count * sizeof *secret);
  if (ringvp_has(RINGVP_BLOCK_MULTIPLIER)) {
    int32_t margins = 0;
    for (size_t i = 0; i < count; ++i) {
      const int32_t value = centre(secret[i], q);
      margins |= (value - design->small_min) | (design->small_max - value);
    }
    if (ringvp_public_value(margins < 0)) return RINGVP_BAD_OPERAND;
  }
  memmove(secret_key, secret, count * sizeof *secret);
  if (design->shares == 2) {
    uint16_t* mask = secret_key + count;
    ringvp_uniform_fill(mask, count);
    for (size_t i = 0; i < count; ++i)
      secret_key[i] = add_q_if_negative(secret_key[i] - mask[i], q);
  }
  return RINGVP_OK;
}

void ringvp_lwe_export_secret(const uint16_t* secret_key, uint16_t* secret) {
  const int32_t q = (int32_t)ringvp_design()->q;
  const struct ringvp_lwe_sizes sizes = ringvp_lwe_sizes();
  const size_t count = sizes.secret;
  ringvp_secret(secret_key, sizes.secret_key * sizeof *secret_key);
  if (ringvp_design()->shares == 2) {
    for (size_t i = 0; i < count; ++i) secret[i] = add_mod(secret_key[i], secret_key[count + i], q);
  } else {
    memmove(secret, secret_key, count * sizeof *secret);
  }
}

enum ringvp_result ringvp_lwe_seed_sampler(void) {
  if (!ringvp_has(RINGVP_BLOCK_SAMPLER)) return RINGVP_OK;
  uint32_t seed[5];
  ringvp_random(seed, sizeof seed);
  ringvp_secret(seed, sizeof seed);
  RINGVP_TRY(ringvp_sampler_start_seed(seed));
  return ringvp_wait(RINGVP_BLOCK_SAMPLER, RINGVP_FOREVER);
}

static enum ringvp_result draw(enum ringvp_result (*start)(unsigned), uint16_t* values,
                               size_t count) {
  for (size_t done = 0; done < count; done += ringvp_design()->n) {
    RINGVP_TRY(start(RINGVP_WIDE(0)));
    RINGVP_TRY(ringvp_wait(RINGVP_BLOCK_SAMPLER, RINGVP_FOREVER));
    RINGVP_TRY(ringvp_polyram_read(RINGVP_WIDE(0), values + done));
  }
  return RINGVP_OK;
}

enum ringvp_result ringvp_lwe_draw_noise(uint16_t* values, size_t count, size_t* trials) {
  if (ringvp_has(RINGVP_BLOCK_SAMPLER)) return draw(ringvp_sampler_start_noise, values, count);
  *trials += ringvp_noise_fill(values, count);
  return RINGVP_OK;
}

enum ringvp_result ringvp_lwe_draw_uniform(uint16_t* values, size_t count) {
  if (ringvp_has(RINGVP_BLOCK_SAMPLER)) return draw(ringvp_sampler_start_uniform, values, count);
  ringvp_uniform_fill(values, count);
  return RINGVP_OK;
}
