// ML-KEM (FIPS 203) at the design's rank, on whatever hardware it has.
//
// Keys and ciphertexts are in the standard's encodings. Every array starts on a 4-byte boundary.
// No branch, address or division depends on a secret. The calls are not reentrant. Before it
// returns, even with an error, each erases its secrets from its working memory, the stack and the
// blocks. The caller's own arrays are the caller's to erase.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <ringvp/result.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ringvp_ml_kem_sizes {
  size_t encapsulation_key, decapsulation_key, ciphertext;  // bytes
};

// Makes tables. Call it once, before the rest.
enum ringvp_result ringvp_ml_kem_init(void);

struct ringvp_ml_kem_sizes ringvp_ml_kem_sizes(void);

// `seed` is d, then z: 64 random bytes.
enum ringvp_result ringvp_ml_kem_keygen(const uint8_t seed[64], uint8_t* encapsulation_key,
                                        uint8_t* decapsulation_key);

// `message` is 32 random bytes. Gives RINGVP_INVALID_KEY if the key fails the modulus check.
enum ringvp_result ringvp_ml_kem_encapsulate(const uint8_t* encapsulation_key,
                                             const uint8_t message[32], uint8_t* ciphertext,
                                             uint8_t shared_key[32]);

// Gives RINGVP_INVALID_KEY if the key fails the hash check. A corrupted ciphertext is no error: it
// gives an unrelated shared key.
enum ringvp_result ringvp_ml_kem_decapsulate(const uint8_t* decapsulation_key,
                                             const uint8_t* ciphertext, uint8_t shared_key[32]);

#ifdef __cplusplus
}
#endif
