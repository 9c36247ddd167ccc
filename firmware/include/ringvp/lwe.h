// Ring-LWE or LWE-Matrix encryption, whichever the design has, on whatever hardware it has.
//
// Keys and ciphertexts are arrays of values below q. Every array starts on a 4-byte boundary.
// The calls sleep while hardware works, and are not reentrant. Decryption takes the same cycles and
// addresses for every secret and ciphertext, apart from the hardware's drawing of fresh masks.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <ringvp/result.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ringvp_lwe_sizes {
  size_t public_key;     // values: a, then p
  size_t secret;         // values: r2
  size_t secret_key;     // values: r2, or its two shares one after the other
  size_t ciphertext;     // values: c1, then c2
  size_t message_bytes;  // bit i is bit i mod 8 of byte i / 8
};

// Makes tables and seeds the sampler. Call it once, before the rest. If the design has an
// error-correcting code, its tables take up to 3.3 kB of the heap, and a message is shorter.
enum ringvp_result ringvp_lwe_init(void);

struct ringvp_lwe_sizes ringvp_lwe_sizes(void);

enum ringvp_result ringvp_lwe_keygen(uint16_t* public_key, uint16_t* secret_key);

enum ringvp_result ringvp_lwe_encrypt(const uint16_t* public_key, const uint8_t* message,
                                      uint16_t* ciphertext);

// A key in two shares is refreshed.
enum ringvp_result ringvp_lwe_decrypt(uint16_t* secret_key, const uint16_t* ciphertext,
                                      uint8_t* message);

// Makes a secret key of r2, in fresh shares if the design has two. Gives RINGVP_BAD_OPERAND if a
// value is too wide for the multiplier.
enum ringvp_result ringvp_lwe_import_secret(const uint16_t* secret, uint16_t* secret_key);

void ringvp_lwe_export_secret(const uint16_t* secret_key, uint16_t* secret);

// Erases what the calls above leave behind: their working memory, their stack, all slots and the
// multiplier's own memory. The generator and the sampler get new keys, from which no earlier noise
// follows. Call it from the function that made those calls, so that it finds their stack.
//
// The calls do not do this themselves, because their cycles are compared with those of published
// hardware, which erases nothing. With a multiplier this takes a product's time, as a decryption
// does.
enum ringvp_result ringvp_lwe_erase(void);

#ifdef __cplusplus
}
#endif
