// Ring-LWE on accelerators that are off between its calls, so that the sampler loses its seed.
#include <ringvp/block.h>
#include <ringvp/design.h>

#include "schemes/lwe/partition.h"
#include "schemes/switched.h"

static struct lwe_partition inner;
static uint32_t seeded_after;  // so many wakings

static enum ringvp_result seed_if_lost(void) {
  if (seeded_after == ringvp_accelerator_wakings()) return RINGVP_OK;
  seeded_after = ringvp_accelerator_wakings();
  return ringvp_lwe_seed_sampler();
}

#define SEEDED(call) (seed_if_lost() ?: (call))

static enum ringvp_result keygen(uint16_t* public_key, uint16_t* secret_key) {
  return SWITCHED(SEEDED(inner.keygen(public_key, secret_key)));
}

static enum ringvp_result encrypt(const uint16_t* public_key, const uint8_t* message,
                                  uint16_t* ciphertext) {
  return SWITCHED(SEEDED(inner.encrypt(public_key, message, ciphertext)));
}

// Only fresh masks need the sampler.
static enum ringvp_result decrypt(uint16_t* secret_key, const uint16_t* ciphertext,
                                  uint8_t* message) {
  return ringvp_design()->shares == 2
             ? SWITCHED(SEEDED(inner.decrypt(secret_key, ciphertext, message)))
             : SWITCHED(inner.decrypt(secret_key, ciphertext, message));
}

void ringvp_lwe_switch_calls(struct lwe_partition* partition) {
  inner = *partition;
  if (ringvp_has(RINGVP_BLOCK_MULTIPLIER)) partition->decrypt = decrypt;
  if (ringvp_has(RINGVP_BLOCK_SAMPLER)) {
    partition->keygen = keygen;
    partition->encrypt = encrypt;
  }
  seeded_after = ringvp_accelerator_wakings();
}
