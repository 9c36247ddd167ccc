// SHA-3 and SHAKE (FIPS 202): on the Keccak block if the design has one, and otherwise in software.
//
// Data may have any length and start at any address. No set-up is needed. A call overwrites the
// block's state and leaves it clear, so it must not interrupt another use of the block.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <ringvp/result.h>

#ifdef __cplusplus
extern "C" {
#endif

void ringvp_sha3_256(uint8_t digest[32], const void* data, size_t size);
void ringvp_sha3_512(uint8_t digest[64], const void* data, size_t size);
void ringvp_shake128(void* output, size_t output_size, const void* data, size_t size);
void ringvp_shake256(void* output, size_t output_size, const void* data, size_t size);

enum ringvp_sha3_function { RINGVP_SHA3_256, RINGVP_SHA3_512, RINGVP_SHAKE128, RINGVP_SHAKE256 };

// A hash in progress. Any number may be under way, and one may be copied. Its fields are private.
struct ringvp_sha3 {
  uint64_t lanes[25];
  uint8_t function, position;
  bool squeezing;
};

// Also erases what the context held.
enum ringvp_result ringvp_sha3_start(struct ringvp_sha3* context,
                                     enum ringvp_sha3_function function);

// Gives RINGVP_BAD_OPERAND once squeezing has begun.
enum ringvp_result ringvp_sha3_absorb(struct ringvp_sha3* context, const void* data, size_t size);

// Gives the next bytes of output, or RINGVP_BAD_OPERAND if a digest has not that many left.
enum ringvp_result ringvp_sha3_squeeze(struct ringvp_sha3* context, void* output, size_t size);

// Keccak-f[1600], for a library with a sponge of its own. Lane (x, y) has the index x + 5y.
void ringvp_sha3_permute(uint64_t lanes[25]);

#ifdef __cplusplus
}
#endif
