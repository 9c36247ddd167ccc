// FIPS 204, algorithms 1 to 3: checks the operands, and hands them to the design's partition.
#include <ringvp/ml_dsa.h>

#include <ringvp/block.h>
#include <ringvp/design.h>
#include <ringvp/secret.h>

#include "schemes/ml_dsa/internal.h"
#include "schemes/sponge.h"
#include "schemes/switched.h"

// clang-format off
static const struct ml_dsa_parameters
    level_2 = {.k = 4, .l = 4, .eta = 2, .tau = 39, .omega = 80,
               .gamma1 = 1 << 17, .gamma2 = (Q - 1) / 88, .beta = 78,
               .challenge_bytes = 32, .eta_bits = 3, .z_bits = 18, .w1_bits = 6},
    level_3 = {.k = 6, .l = 5, .eta = 4, .tau = 49, .omega = 55,
               .gamma1 = 1 << 19, .gamma2 = (Q - 1) / 32, .beta = 196,
               .challenge_bytes = 48, .eta_bits = 4, .z_bits = 20, .w1_bits = 4},
    level_5 = {.k = 8, .l = 7, .eta = 2, .tau = 60, .omega = 75,
               .gamma1 = 1 << 19, .gamma2 = (Q - 1) / 32, .beta = 120,
               .challenge_bytes = 64, .eta_bits = 3, .z_bits = 20, .w1_bits = 4};
// clang-format on

static const struct ml_dsa_parameters* parameters;
static const struct ml_dsa_partition* partition;  // null until the scheme is ready
static struct ringvp_ml_dsa_sizes sizes;

const struct ml_dsa_parameters* ringvp_ml_dsa_parameters(void) { return parameters; }

enum ringvp_result ringvp_ml_dsa_init(void) {
  const struct ringvp_design* design = ringvp_design();
  if (design->scheme != RINGVP_SCHEME_ML_DSA) return RINGVP_UNSUPPORTED;
  const uint32_t level = RINGVP_CONFIG->level;
  parameters = level == 2 ? &level_2 : level == 3 ? &level_3 : &level_5;
  sizes = ringvp_ml_dsa_sizes();
  ringvp_sponge_use_hardware(ringvp_has(RINGVP_BLOCK_KECCAK));
  const bool in_software = design->partition == RINGVP_PARTITION_SOFTWARE;
  if (!in_software) RINGVP_TRY(ringvp_ml_dsa_build_lists());
  partition = in_software ? &ringvp_ml_dsa_software : &ringvp_ml_dsa_listed;
  return switch_off_until_called();
}

// Table 2 of FIPS 204.
struct ringvp_ml_dsa_sizes ringvp_ml_dsa_sizes(void) {
  const struct ml_dsa_parameters* p = parameters;
  if (!p) return (struct ringvp_ml_dsa_sizes){0};
  return (struct ringvp_ml_dsa_sizes){
      .public_key = 32 + N / 8 * p->k * (23 - DROPPED_BITS),
      .secret_key = 128 + N / 8 * ((p->k + p->l) * p->eta_bits + p->k * DROPPED_BITS),
      .signature = p->challenge_bytes + N / 8 * p->l * p->z_bits + p->omega + p->k};
}

static inline enum ringvp_result check(const void* a, const void* b, const void* c) {
  if (!partition) return RINGVP_UNSUPPORTED;
  return ((uintptr_t)a | (uintptr_t)b | (uintptr_t)c) % 4 == 0 ? RINGVP_OK : RINGVP_BAD_OPERAND;
}

// It begins with the matrix's seed, the secret K, and the public key's hash.
static inline void mark_secret_key(const uint8_t* key) {
  ringvp_secret(key, sizes.secret_key);
  ringvp_public(key, 32);
  ringvp_public(key + 64, 64);
}

enum ringvp_result ringvp_ml_dsa_keygen(const uint8_t seed[32], uint8_t* public_key,
                                        uint8_t* secret_key) {
  RINGVP_TRY(check(seed, public_key, secret_key));
  ringvp_secret(seed, 32);
  const enum ringvp_result result = SWITCHED(partition->keygen(seed, public_key, secret_key));
  ringvp_public(public_key, sizes.public_key);
  mark_secret_key(secret_key);
  return result;
}

enum ringvp_result ringvp_ml_dsa_sign_internal(const uint8_t* secret_key,
                                               const struct ml_dsa_message* message,
                                               const uint8_t* rnd, uint8_t* signature) {
  static const _Alignas(4) uint8_t zeros[32];
  RINGVP_TRY(check(secret_key, rnd, signature));
  mark_secret_key(secret_key);
  if (rnd) ringvp_secret(rnd, sizeof zeros);
  const enum ringvp_result result =
      SWITCHED(partition->sign(secret_key, message, rnd ? rnd : zeros, signature));
  ringvp_public(signature, sizes.signature);
  return result;
}

enum ringvp_result ringvp_ml_dsa_verify_internal(const uint8_t* public_key,
                                                 const struct ml_dsa_message* message,
                                                 const uint8_t* signature) {
  RINGVP_TRY(check(public_key, signature, NULL));
  return SWITCHED(partition->verify(public_key, message, signature));
}

enum ringvp_result ringvp_ml_dsa_sign(const uint8_t* secret_key, const void* message,
                                      size_t message_size, const void* context, size_t context_size,
                                      const uint8_t* rnd, uint8_t* signature) {
  if (context_size > RINGVP_ML_DSA_MAX_CONTEXT) return RINGVP_BAD_OPERAND;
  const uint8_t prefix[] = {0, context_size};
  const struct ml_dsa_message whole = {
      {{prefix, sizeof prefix}, {context, context_size}, {message, message_size}}};
  return ringvp_ml_dsa_sign_internal(secret_key, &whole, rnd, signature);
}

enum ringvp_result ringvp_ml_dsa_verify(const uint8_t* public_key, const void* message,
                                        size_t message_size, const void* context,
                                        size_t context_size, const uint8_t* signature) {
  if (context_size > RINGVP_ML_DSA_MAX_CONTEXT) return RINGVP_BAD_OPERAND;
  const uint8_t prefix[] = {0, context_size};
  const struct ml_dsa_message whole = {
      {{prefix, sizeof prefix}, {context, context_size}, {message, message_size}}};
  return ringvp_ml_dsa_verify_internal(public_key, &whole, signature);
}
