// Ring-LWE on the CPU alone.
#include <ringvp/design.h>
#include <ringvp/lwe.h>

#include "schemes/lwe/message.h"
#include "schemes/lwe/modular.h"
#include "schemes/lwe/noise.h"
#include "schemes/lwe/partition.h"
#include "schemes/lwe/ring.h"

static enum ringvp_result keygen(uint16_t* public_key, uint16_t* secret_key) {
  const struct ring_multiplier* ring = ringvp_ring_multiplier();
  const uint32_t n = ringvp_design()->n;
  const int32_t q = (int32_t)ringvp_design()->q;
  uint16_t* p = public_key + n;
  ringvp_public_fill(public_key, n);
  ringvp_noise_fill(secret_key, n);
  for (uint32_t i = 0; i < n; ++i) p[i] = add_q_if_negative(-secret_key[i], q);
  ring->prepare(p, ringvp_noise_bound());
  ringvp_noise_fill(p, n);
  ring->multiply_add(p, public_key, p);
  // A decrypt-only core may want its secret in shares.
  return ringvp_design()->shares == 2 ? ringvp_lwe_import_secret(secret_key, secret_key)
                                      : RINGVP_OK;
}

static enum ringvp_result encrypt(const uint16_t* public_key, const uint8_t* message,
                                  uint16_t* ciphertext) {
  const struct ring_multiplier* ring = ringvp_ring_multiplier();
  const uint32_t n = ringvp_design()->n;
  uint16_t* c2 = ciphertext + n;
  ringvp_noise_fill(ciphertext, n);
  ring->prepare(ciphertext, ringvp_noise_bound());
  ringvp_noise_fill(ciphertext, 2 * n);
  ringvp_add_message(c2, message, n);
  ring->multiply_add(ciphertext, public_key, ciphertext);
  ring->multiply_add(c2, public_key + n, c2);
  return RINGVP_OK;
}

static enum ringvp_result decrypt(uint16_t* secret_key, const uint16_t* ciphertext,
                                  uint8_t* message) {
  const struct ring_multiplier* ring = ringvp_ring_multiplier();
  const uint32_t n = ringvp_design()->n;
  uint16_t noisy[MAX_N];
  // An imported secret may hold any values.
  ring->prepare(secret_key, ringvp_design()->q / 2);
  ring->multiply_add(noisy, ciphertext, ciphertext + n);
  ringvp_decode_message(noisy, message, n);
  return RINGVP_OK;
}

const struct lwe_partition ringvp_lwe_software = {keygen, encrypt, decrypt};
