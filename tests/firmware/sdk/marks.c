// Branches on the first byte of all that a scheme gives. Only its secrets should be reported.
#include <stdint.h>

#include <ringvp/design.h>
#include <ringvp/lwe.h>
#include <ringvp/ml_dsa.h>
#include <ringvp/ml_kem.h>
#include <ringvp/secret.h>

static uint32_t seed[16], public_key[1024], secret_key[1024], output[1024], shared[64];
static volatile int sink;

#define LOOK_AT(data, byte) \
  ((volatile uint8_t*)(data))[byte] == 1 ? (void)(sink = __LINE__) : (void)0

static enum ringvp_result use_lwe(void) {
  RINGVP_TRY(ringvp_lwe_init());
  RINGVP_TRY(ringvp_lwe_keygen((uint16_t*)public_key, (uint16_t*)secret_key));
  LOOK_AT(public_key, 0);
  LOOK_AT(secret_key, 0);  // branch
  RINGVP_TRY(ringvp_lwe_encrypt((uint16_t*)public_key, (uint8_t*)seed, (uint16_t*)output));
  LOOK_AT(output, 0);
  RINGVP_TRY(ringvp_lwe_decrypt((uint16_t*)secret_key, (uint16_t*)output, (uint8_t*)shared));
  LOOK_AT(shared, 0);  // branch
  // A key that comes without marks is secret to its last byte once it has been exported.
  ringvp_public(secret_key, sizeof secret_key);
  ringvp_lwe_export_secret((uint16_t*)secret_key, (uint16_t*)output);
  LOOK_AT(output, 2 * ringvp_lwe_sizes().secret - 1);  // branch
  return RINGVP_OK;
}

static enum ringvp_result use_ml_kem(void) {
  uint8_t *key = (uint8_t*)secret_key, *ciphertext = (uint8_t*)output;
  RINGVP_TRY(ringvp_ml_kem_init());
  RINGVP_TRY(ringvp_ml_kem_keygen((uint8_t*)seed, (uint8_t*)public_key, key));
  LOOK_AT(public_key, 0);
  LOOK_AT(key, ringvp_ml_kem_sizes().decapsulation_key - 33);
  LOOK_AT(key, ringvp_ml_kem_sizes().decapsulation_key - 32);  // branch
  RINGVP_TRY(ringvp_ml_kem_encapsulate((uint8_t*)public_key, (uint8_t*)shared, ciphertext,
                                       (uint8_t*)seed));
  LOOK_AT(ciphertext, 0);
  LOOK_AT(seed, 0);  // branch
  RINGVP_TRY(ringvp_ml_kem_decapsulate(key, ciphertext, (uint8_t*)(shared + 8)));
  LOOK_AT(shared, 32);  // branch
  return RINGVP_OK;
}

static enum ringvp_result use_ml_dsa(void) {
  uint8_t *key = (uint8_t*)secret_key, *signature = (uint8_t*)output;
  RINGVP_TRY(ringvp_ml_dsa_init());
  RINGVP_TRY(ringvp_ml_dsa_keygen((uint8_t*)seed, (uint8_t*)public_key, key));
  LOOK_AT(public_key, 32);
  LOOK_AT(key, 128);  // branch
  RINGVP_TRY(ringvp_ml_dsa_sign(key, "text", 4, NULL, 0, NULL, signature));
  LOOK_AT(signature, 100);
  return ringvp_ml_dsa_verify((uint8_t*)public_key, "text", 4, NULL, 0, signature);
}

int main(void) {
  const enum ringvp_scheme scheme = ringvp_design()->scheme;
  if (scheme == RINGVP_SCHEME_ML_KEM) return use_ml_kem();
  return scheme == RINGVP_SCHEME_ML_DSA ? use_ml_dsa() : use_lwe();
}
