#include "schemes/ml_kem/pke.h"

#include <string.h>

#include <ringvp/block.h>

#include "schemes/ml_kem/encoding.h"
#include "schemes/ml_kem/primitives.h"
#include "schemes/sponge.h"

enum { ETA2 = 2, KEY_BITS = 12 };

// The slots. Factors alternate between two, so that the next is made while the last is in use.
enum { SUM, FACTOR, OTHER_FACTOR, ADDEND, MESSAGE, VECTOR };

static const struct ml_kem_primitives* with = &ringvp_ml_kem_software;

void ringvp_pke_use_hardware(bool hardware) {
  const bool blocks = ringvp_has(RINGVP_BLOCK_SAMPLER) && ringvp_has(RINGVP_BLOCK_MULTIPLIER);
  with = hardware && blocks ? &ringvp_ml_kem_hardware : &ringvp_ml_kem_software;
  ringvp_sponge_use_hardware(hardware && ringvp_has(RINGVP_BLOCK_KECCAK));
}

static bool load(int slot, const uint32_t* words, unsigned d) {
  return ringvp_ml_kem_decode(with->open(slot), words, d);
}

static void store(uint32_t* words, int slot, unsigned d) {
  ringvp_ml_kem_encode(words, with->open(slot), d);
}

static void draw_noise(int slot, unsigned eta, const uint32_t* seed, uint32_t nonce) {
  uint32_t stream[48];
  ringvp_sponge_start(SHAKE256);
  ringvp_sponge_absorb(seed, SEED_WORDS);
  ringvp_sponge_finish(nonce | SHAKE_SUFFIX << 8);
  ringvp_sponge_squeeze(stream, 16 * eta);
  with->sample_noise(slot, eta, stream);
}

// VECTOR = NTT(noise), from the first k nonces.
static void draw_vector(struct ml_kem_parameters p, const uint32_t* seed) {
  for (unsigned i = 0; i < p.k; ++i) {
    draw_noise(VECTOR + i, p.eta1, seed, i);
    with->transform(VECTOR + i);
  }
}

// SUM = row i of A, or of its transpose, times VECTOR; added to SUM if `accumulate`.
static void multiply_row(unsigned k, const uint32_t* rho, uint32_t i, bool transposed,
                         bool accumulate) {
  for (uint32_t j = 0; j < k; ++j) {
    ringvp_sponge_start(SHAKE128);
    ringvp_sponge_absorb(rho, SEED_WORDS);
    ringvp_sponge_finish((transposed ? i | j << 8 : j | i << 8) | SHAKE_SUFFIX << 16);
    with->sample_uniform(FACTOR + j % 2);
    with->multiply(SUM, FACTOR + j % 2, VECTOR + j, accumulate || j > 0);
  }
}

// SUM = an encoded vector times VECTOR.
static bool multiply_key(unsigned k, const uint32_t* key) {
  bool canonical = true;
  for (unsigned j = 0; j < k; ++j) {
    canonical &= load(FACTOR + j % 2, key + j * POLYNOMIAL_WORDS, KEY_BITS);
    with->multiply(SUM, FACTOR + j % 2, VECTOR + j, j > 0);
  }
  return canonical;
}

enum ringvp_result ringvp_pke_keygen(const uint32_t* rho, const uint32_t* sigma,
                                     uint32_t* encryption_key, uint32_t* decryption_key) {
  const struct ml_kem_parameters p = ringvp_ml_kem_parameters();
  draw_vector(p, sigma);
  for (unsigned i = 0; i < p.k; ++i) {
    draw_noise(SUM, p.eta1, sigma, p.k + i);
    with->transform(SUM);
    store(decryption_key + i * POLYNOMIAL_WORDS, VECTOR + i, KEY_BITS);
    multiply_row(p.k, rho, i, false, true);
    store(encryption_key + i * POLYNOMIAL_WORDS, SUM, KEY_BITS);
  }
  memcpy(encryption_key + p.k * POLYNOMIAL_WORDS, rho, 4 * SEED_WORDS);
  return with->finish();
}

enum ringvp_result ringvp_pke_encrypt(const uint32_t* encryption_key, const uint32_t* message,
                                      const uint32_t* coins, uint32_t* ciphertext,
                                      bool* canonical) {
  const struct ml_kem_parameters p = ringvp_ml_kem_parameters();
  draw_vector(p, coins);
  for (unsigned i = 0; i < p.k; ++i, ciphertext += 8 * p.du) {
    multiply_row(p.k, encryption_key + p.k * POLYNOMIAL_WORDS, i, true, false);
    draw_noise(ADDEND, ETA2, coins, p.k + i);
    with->inverse(SUM, false, ADDEND, NO_SLOT);
    store(ciphertext, SUM, p.du);
  }
  *canonical = multiply_key(p.k, encryption_key);
  draw_noise(ADDEND, ETA2, coins, 2 * p.k);
  load(MESSAGE, message, 1);
  with->inverse(SUM, false, ADDEND, MESSAGE);
  store(ciphertext, SUM, p.dv);
  return with->finish();
}

enum ringvp_result ringvp_pke_decrypt(const uint32_t* decryption_key, const uint32_t* ciphertext,
                                      uint32_t* message) {
  const struct ml_kem_parameters p = ringvp_ml_kem_parameters();
  for (unsigned i = 0; i < p.k; ++i, ciphertext += 8 * p.du) {
    load(VECTOR + i, ciphertext, p.du);
    with->transform(VECTOR + i);
  }
  multiply_key(p.k, decryption_key);
  load(ADDEND, ciphertext, p.dv);
  with->inverse(SUM, true, ADDEND, NO_SLOT);
  store(message, SUM, 1);
  return with->finish();
}

enum ringvp_result ringvp_pke_erase(void) {
  with->erase(VECTOR + ringvp_ml_kem_parameters().k);
  ringvp_sponge_erase();
  return with->finish();
}

enum ringvp_result ringvp_pke_draw_secret(const uint32_t* sigma, uint32_t* decryption_key) {
  const struct ml_kem_parameters p = ringvp_ml_kem_parameters();
  draw_vector(p, sigma);
  for (unsigned i = 0; i < p.k; ++i) {
    store(decryption_key + i * POLYNOMIAL_WORDS, VECTOR + i, KEY_BITS);
  }
  return with->finish();
}

enum ringvp_result ringvp_ml_kem_draw_noise(const uint32_t* seed, uint16_t* values) {
  draw_noise(SUM, ringvp_ml_kem_parameters().eta1, seed, 0);
  memcpy(values, with->open(SUM), N * sizeof *values);
  return with->finish();
}
