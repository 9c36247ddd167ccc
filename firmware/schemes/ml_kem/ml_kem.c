// FIPS 203, algorithms 16 to 18, with the checks of sections 7.2 and 7.3.
#include <ringvp/ml_kem.h>

#include <string.h>

#include <ringvp/design.h>

#include "schemes/ml_kem/pke.h"
#include "schemes/ml_kem/primitives.h"
#include "schemes/sponge.h"
#include "schemes/ml_kem/switched.h"

bool ringvp_ml_kem_ready;

// Where the parts of a decapsulation key start, and how long things are, in words.
struct layout {
  unsigned key, hash, z, end, key_words, ciphertext_words;
};

static struct layout layout(void) {
  const struct ml_kem_parameters p = ringvp_ml_kem_parameters();
  const unsigned vector = p.k * POLYNOMIAL_WORDS;
  const unsigned hash = 2 * vector + SEED_WORDS;
  return (struct layout){.key = vector,
                         .hash = hash,
                         .z = hash + SEED_WORDS,
                         .end = hash + 2 * SEED_WORDS,
                         .key_words = vector + SEED_WORDS,
                         .ciphertext_words = 8 * (p.k * p.du + p.dv)};
}

enum ringvp_result ringvp_ml_kem_init(void) {
  if (ringvp_design()->scheme != RINGVP_SCHEME_ML_KEM) return RINGVP_UNSUPPORTED;
  ringvp_ml_kem_make_twiddles();
  ringvp_ml_kem_use_hardware(true);
  return ringvp_ml_kem_start();
}

struct ringvp_ml_kem_sizes ringvp_ml_kem_sizes(void) {
  const struct layout at = layout();
  return (struct ringvp_ml_kem_sizes){4 * at.key_words, 4 * at.end, 4 * at.ciphertext_words};
}

static enum ringvp_result check_alignment(const void* a, const void* b, const void* c,
                                          const void* d) {
  const uintptr_t all = (uintptr_t)a | (uintptr_t)b | (uintptr_t)c | (uintptr_t)d;
  return all % 4 == 0 ? RINGVP_OK : RINGVP_BAD_OPERAND;
}

// H
static void hash_key(const uint32_t* key, uint32_t hash[SEED_WORDS]) {
  ringvp_sponge_start(SHA3_256);
  ringvp_sponge_absorb(key, layout().key_words);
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

// All ones if they differ and zero if not, in constant time.
static uint32_t difference_mask(const uint32_t* a, const uint32_t* b, unsigned count) {
  uint32_t difference = 0;
  for (unsigned i = 0; i < count; ++i) difference |= a[i] ^ b[i];
  uint32_t mask = (uint32_t)((int32_t)(difference | -difference) >> 31);
  __asm__("" : "+r"(mask));  // A compiler that knew it for a mask might branch on it.
  return mask;
}

enum ringvp_result ringvp_ml_kem_keygen_from(const uint32_t* rho, const uint32_t* sigma,
                                             const uint32_t* z, uint32_t* encapsulation_key,
                                             uint32_t* decapsulation_key) {
  const struct layout at = layout();
  RINGVP_TRY(ringvp_pke_keygen(rho, sigma, encapsulation_key, decapsulation_key));
  memcpy(decapsulation_key + at.key, encapsulation_key, 4 * at.key_words);
  hash_key(encapsulation_key, decapsulation_key + at.hash);
  memcpy(decapsulation_key + at.z, z, 4 * SEED_WORDS);
  return RINGVP_OK;
}

enum ringvp_result ringvp_ml_kem_keygen(const uint8_t seed[64], uint8_t* encapsulation_key,
                                        uint8_t* decapsulation_key) {
  if (!ringvp_ml_kem_ready)
    return ringvp_ml_kem_switched_keygen(seed, encapsulation_key, decapsulation_key);
  RINGVP_TRY(check_alignment(seed, encapsulation_key, decapsulation_key, NULL));
  const uint32_t* d = (const uint32_t*)seed;
  uint32_t rho_sigma[2 * SEED_WORDS];
  ringvp_sponge_start(SHA3_512);
  ringvp_sponge_absorb(d, SEED_WORDS);
  ringvp_sponge_finish(ringvp_design()->rank | SHA3_SUFFIX << 8);
  ringvp_sponge_squeeze(rho_sigma, 2 * SEED_WORDS);
  return ringvp_ml_kem_keygen_from(rho_sigma, rho_sigma + SEED_WORDS, d + SEED_WORDS,
                                   (uint32_t*)encapsulation_key, (uint32_t*)decapsulation_key);
}

enum ringvp_result ringvp_ml_kem_encapsulate(const uint8_t* encapsulation_key,
                                             const uint8_t message[32], uint8_t* ciphertext,
                                             uint8_t shared_key[32]) {
  if (!ringvp_ml_kem_ready)
    return ringvp_ml_kem_switched_encapsulate(encapsulation_key, message, ciphertext, shared_key);
  RINGVP_TRY(check_alignment(encapsulation_key, message, ciphertext, shared_key));
  const uint32_t* key = (const uint32_t*)encapsulation_key;
  uint32_t hash[SEED_WORDS], derived[2 * SEED_WORDS];
  hash_key(key, hash);
  derive((const uint32_t*)message, hash, derived);
  // The modulus check comes free with decoding the key.
  bool canonical = false;
  RINGVP_TRY(ringvp_pke_encrypt(key, (const uint32_t*)message, derived + SEED_WORDS,
                                (uint32_t*)ciphertext, &canonical));
  if (!canonical) {
    memset(ciphertext, 0, 4 * layout().ciphertext_words);
    return RINGVP_INVALID_KEY;
  }
  memcpy(shared_key, derived, 4 * SEED_WORDS);
  return RINGVP_OK;
}

enum ringvp_result ringvp_ml_kem_decapsulate(const uint8_t* decapsulation_key,
                                             const uint8_t* ciphertext, uint8_t shared_key[32]) {
  if (!ringvp_ml_kem_ready)
    return ringvp_ml_kem_switched_decapsulate(decapsulation_key, ciphertext, shared_key);
  RINGVP_TRY(check_alignment(decapsulation_key, ciphertext, shared_key, NULL));
  const struct layout at = layout();
  const uint32_t* key = (const uint32_t*)decapsulation_key;
  const uint32_t* received = (const uint32_t*)ciphertext;
  uint32_t hash[SEED_WORDS];
  hash_key(key + at.key, hash);
  if (difference_mask(hash, key + at.hash, SEED_WORDS) != 0) return RINGVP_INVALID_KEY;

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

  const uint32_t rejected = difference_mask(received, again, at.ciphertext_words);
  for (unsigned i = 0; i < SEED_WORDS; ++i) {
    ((uint32_t*)shared_key)[i] = derived[i] ^ ((derived[i] ^ rejection[i]) & rejected);
  }
  return RINGVP_OK;
}
