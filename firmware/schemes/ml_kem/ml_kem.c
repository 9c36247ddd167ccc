#include <ringvp/ml_kem.h>

#include <ringvp/design.h>
#include <ringvp/secret.h>

#include "schemes/ml_kem/partition.h"
#include "schemes/ml_kem/pke.h"
#include "schemes/ml_kem/primitives.h"
#include "schemes/switched.h"

static const struct ml_kem_partition* chosen;
static struct ringvp_ml_kem_sizes sizes;

static bool is_offloaded(void) { return ringvp_design()->partition == RINGVP_PARTITION_OFFLOAD; }

void ringvp_ml_kem_use_hardware(bool hardware) {
  ringvp_pke_use_hardware(hardware);
  chosen = hardware && is_offloaded() ? &ringvp_ml_kem_listed : &ringvp_ml_kem_stepwise;
}

enum ringvp_result ringvp_ml_kem_init(void) {
  if (ringvp_design()->scheme != RINGVP_SCHEME_ML_KEM) return RINGVP_UNSUPPORTED;
  sizes = ringvp_ml_kem_sizes();
  ringvp_ml_kem_make_twiddles();
  if (is_offloaded()) RINGVP_TRY(ringvp_ml_kem_build_lists());
  ringvp_ml_kem_use_hardware(true);
  return switch_off_until_called();
}

struct ringvp_ml_kem_sizes ringvp_ml_kem_sizes(void) {
  const struct ml_kem_layout at = ringvp_ml_kem_layout();
  return (struct ringvp_ml_kem_sizes){4 * at.key_words, 4 * at.end, 4 * at.ciphertext_words};
}

static enum ringvp_result check_call(const void* a, const void* b, const void* c, const void* d) {
  if (!chosen) return RINGVP_UNSUPPORTED;
  const uintptr_t all = (uintptr_t)a | (uintptr_t)b | (uintptr_t)c | (uintptr_t)d;
  return all % 4 == 0 ? RINGVP_OK : RINGVP_BAD_OPERAND;
}

// The encapsulation key and its hash lie between the secrets s and z.
static inline void mark_decapsulation_key(const void* key) {
  ringvp_secret(key, sizes.decapsulation_key);
  ringvp_public((const uint8_t*)key + sizes.encapsulation_key - SEED_BYTES,
                sizes.encapsulation_key + SEED_BYTES);
}

static inline void mark_keys(const void* encapsulation_key, const void* decapsulation_key) {
  ringvp_public(encapsulation_key, sizes.encapsulation_key);
  mark_decapsulation_key(decapsulation_key);
}

enum ringvp_result ringvp_ml_kem_keygen_from(const uint32_t* rho, const uint32_t* sigma,
                                             const uint32_t* z, uint32_t* encapsulation_key,
                                             uint32_t* decapsulation_key) {
  ringvp_secret(sigma, SEED_BYTES);
  ringvp_secret(z, SEED_BYTES);
  const enum ringvp_result result =
      SWITCHED(chosen->keygen_from(rho, sigma, z, encapsulation_key, decapsulation_key));
  mark_keys(encapsulation_key, decapsulation_key);
  return result;
}

enum ringvp_result ringvp_ml_kem_keygen(const uint8_t seed[64], uint8_t* encapsulation_key,
                                        uint8_t* decapsulation_key) {
  RINGVP_TRY(check_call(seed, encapsulation_key, decapsulation_key, NULL));
  ringvp_secret(seed, 2 * SEED_BYTES);
  const enum ringvp_result result = SWITCHED(chosen->keygen(
      (const uint32_t*)seed, (uint32_t*)encapsulation_key, (uint32_t*)decapsulation_key));
  mark_keys(encapsulation_key, decapsulation_key);
  return result;
}

enum ringvp_result ringvp_ml_kem_encapsulate(const uint8_t* encapsulation_key,
                                             const uint8_t message[32], uint8_t* ciphertext,
                                             uint8_t shared_key[32]) {
  RINGVP_TRY(check_call(encapsulation_key, message, ciphertext, shared_key));
  ringvp_secret(message, SEED_BYTES);
  const enum ringvp_result result =
      SWITCHED(chosen->encapsulate((const uint32_t*)encapsulation_key, (const uint32_t*)message,
                                   (uint32_t*)ciphertext, (uint32_t*)shared_key));
  ringvp_public(ciphertext, sizes.ciphertext);
  return result;
}

enum ringvp_result ringvp_ml_kem_decapsulate(const uint8_t* decapsulation_key,
                                             const uint8_t* ciphertext, uint8_t shared_key[32]) {
  RINGVP_TRY(check_call(decapsulation_key, ciphertext, shared_key, NULL));
  mark_decapsulation_key(decapsulation_key);
  return SWITCHED(chosen->decapsulate((const uint32_t*)decapsulation_key,
                                      (const uint32_t*)ciphertext, (uint32_t*)shared_key));
}
