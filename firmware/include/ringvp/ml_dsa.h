// ML-DSA (FIPS 204) at the design's level, on whatever hardware it has.
//
// Keys and signatures are in the standard's encodings. A message and a context may start at any
// address, and be null if they are empty. Every other array starts on a 4-byte boundary. The calls
// are not reentrant, and erase their secrets from RAM and from the blocks.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <ringvp/result.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { RINGVP_ML_DSA_MAX_CONTEXT = 255 };

struct ringvp_ml_dsa_sizes {
  size_t public_key, secret_key, signature;  // bytes
};

// Call it once, before the rest.
enum ringvp_result ringvp_ml_dsa_init(void);

struct ringvp_ml_dsa_sizes ringvp_ml_dsa_sizes(void);

// `seed` is 32 random bytes.
enum ringvp_result ringvp_ml_dsa_keygen(const uint8_t seed[32], uint8_t* public_key,
                                        uint8_t* secret_key);

// `rnd` is 32 random bytes, or null for the deterministic signature. Gives RINGVP_BAD_OPERAND if
// the context is too long, and RINGVP_INVALID_KEY if a malformed key has every round rejected.
enum ringvp_result ringvp_ml_dsa_sign(const uint8_t* secret_key, const void* message,
                                      size_t message_size, const void* context, size_t context_size,
                                      const uint8_t* rnd, uint8_t* signature);

// Only RINGVP_OK means that the signature is valid. One that is not gives RINGVP_INVALID_SIGNATURE.
enum ringvp_result ringvp_ml_dsa_verify(const uint8_t* public_key, const void* message,
                                        size_t message_size, const void* context,
                                        size_t context_size, const uint8_t* signature);

#ifdef __cplusplus
}
#endif
