// ML-KEM with the CPU taking each step, on the primitives and the sponge that the design allows.
#include <string.h>

#include "schemes/ml_kem/partition.h"
#include "schemes/ml_kem/pke.h"
#include "schemes/secrets.h"
#include "schemes/sponge.h"

// Secrets must lie below the frame of the function that erases them.
#define OWN_FRAME __attribute__((noinline))

// How deep the steps go, and 256 bytes for an interrupt. A test finds what they leave below this.
enum { STACK_BYTES = 1344, DECAPSULATION_STACK_BYTES = STACK_BYTES + 4 * MAX_CIPHERTEXT_WORDS };

// H
static void hash_key(const uint32_t* key, uint32_t hash[SEED_WORDS]) {
  ringvp_sponge_start(SHA3_256);
  ringvp_sponge_absorb(key, ringvp_ml_kem_layout().key_words);
  ringvp_sponge_finish(SHA3_SUFFIX);
  ringvp_sponge_squeeze(hash, SEED_WORDS);
}

// G: the shared key, then the coins of the encryption.
static void derive(const uint32_t* message, const uint32_t* hash, uint32_t both[2 * SEED_WORDS]) {
  ringvp_sponge_start(SHA3_512);
  ringvp_sponge_absorb(message, SEED_WORDS);
  ringvp_sponge_absorb(hash, SEED_WORDS);
  ringvp_sponge_finish(SHA3_SUFFIX);
  ringvp_sponge_squeeze(both, 2 * SEED_WORDS);
}

static OWN_FRAME enum ringvp_result keygen_from(const uint32_t* rho, const uint32_t* sigma,
                                                const uint32_t* z, uint32_t* encapsulation_key,
                                                uint32_t* decapsulation_key) {
  const struct ml_kem_layout at = ringvp_ml_kem_layout();
  RINGVP_TRY(ringvp_pke_keygen(rho, sigma, encapsulation_key, decapsulation_key));
  memcpy(decapsulation_key + at.key, encapsulation_key, 4 * at.key_words);
  hash_key(encapsulation_key, decapsulation_key + at.hash);
  memcpy(decapsulation_key + at.z, z, 4 * SEED_WORDS);
  return RINGVP_OK;
}

static OWN_FRAME enum ringvp_result keygen(const uint32_t* seed, uint32_t* encapsulation_key,
                                           uint32_t* decapsulation_key) {
  uint32_t rho_sigma[2 * SEED_WORDS];
  ringvp_sponge_start(SHA3_512);
  ringvp_sponge_absorb(seed, SEED_WORDS);
  ringvp_sponge_finish(ringvp_design()->rank | SHA3_SUFFIX << 8);
  ringvp_sponge_squeeze(rho_sigma, 2 * SEED_WORDS);
  ringvp_public(rho_sigma, SEED_BYTES);
  return keygen_from(rho_sigma, rho_sigma + SEED_WORDS, seed + SEED_WORDS, encapsulation_key,
                     decapsulation_key);
}

static OWN_FRAME enum ringvp_result encapsulate(const uint32_t* key, const uint32_t* message,
                                                uint32_t* ciphertext, uint32_t* shared_key) {
  uint32_t hash[SEED_WORDS], derived[2 * SEED_WORDS];
  hash_key(key, hash);
  derive(message, hash, derived);
  // The modulus check comes free with decoding the key.
  bool canonical = false;
  RINGVP_TRY(ringvp_pke_encrypt(key, message, derived + SEED_WORDS, ciphertext, &canonical));
  if (!canonical) {
    memset(ciphertext, 0, 4 * ringvp_ml_kem_layout().ciphertext_words);
    return RINGVP_INVALID_KEY;
  }
  memcpy(shared_key, derived, 4 * SEED_WORDS);
  return RINGVP_OK;
}

static OWN_FRAME enum ringvp_result decapsulate(const uint32_t* key, const uint32_t* received,
                                                uint32_t* shared_key) {
  const struct ml_kem_layout at = ringvp_ml_kem_layout();
  uint32_t hash[SEED_WORDS];
  hash_key(key + at.key, hash);
  if (mask_if_different(hash, key + at.hash, SEED_WORDS) != 0) return RINGVP_INVALID_KEY;

  uint32_t message[SEED_WORDS], derived[2 * SEED_WORDS], again[MAX_CIPHERTEXT_WORDS];
  bool canonical = false;
  RINGVP_TRY(ringvp_pke_decrypt(key, received, message));
  derive(message, hash, derived);
  RINGVP_TRY(ringvp_pke_encrypt(key + at.key, message, derived + SEED_WORDS, again, &canonical));

  // J: the key of the implicit rejection.
  uint32_t rejection[SEED_WORDS];
  ringvp_sponge_start(SHAKE256);
  ringvp_sponge_absorb(key + at.z, SEED_WORDS);
  ringvp_sponge_absorb(received, at.ciphertext_words);
  ringvp_sponge_finish(SHAKE_SUFFIX);
  ringvp_sponge_squeeze(rejection, SEED_WORDS);

  const uint32_t rejected = mask_if_different(received, again, at.ciphertext_words);
  for (unsigned i = 0; i < SEED_WORDS; ++i) {
    shared_key[i] = select_by(rejected, rejection[i], derived[i]);
  }
  return RINGVP_OK;
}

static inline __attribute__((always_inline)) enum ringvp_result erased(enum ringvp_result result,
                                                                       unsigned stack_bytes) {
  const enum ringvp_result erasure = ringvp_pke_erase();
  erase_stack(stack_bytes);
  return result != RINGVP_OK ? result : erasure;
}

static enum ringvp_result keygen_and_erase(const uint32_t* seed, uint32_t* encapsulation_key,
                                           uint32_t* decapsulation_key) {
  return erased(keygen(seed, encapsulation_key, decapsulation_key), STACK_BYTES);
}

static enum ringvp_result keygen_from_and_erase(const uint32_t* rho, const uint32_t* sigma,
                                                const uint32_t* z, uint32_t* encapsulation_key,
                                                uint32_t* decapsulation_key) {
  return erased(keygen_from(rho, sigma, z, encapsulation_key, decapsulation_key), STACK_BYTES);
}

static enum ringvp_result encapsulate_and_erase(const uint32_t* key, const uint32_t* message,
                                                uint32_t* ciphertext, uint32_t* shared_key) {
  return erased(encapsulate(key, message, ciphertext, shared_key), STACK_BYTES);
}

static enum ringvp_result decapsulate_and_erase(const uint32_t* key, const uint32_t* received,
                                                uint32_t* shared_key) {
  return erased(decapsulate(key, received, shared_key), DECAPSULATION_STACK_BYTES);
}

const struct ml_kem_partition ringvp_ml_kem_stepwise = {
    keygen_and_erase, keygen_from_and_erase, encapsulate_and_erase, decapsulate_and_erase};
