// SHA-3 and SHAKE (FIPS 202), on the Keccak block or in software. There is one sponge.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Rates, in words.
enum rate { SHAKE128 = 42, SHAKE256 = 34, SHA3_256 = 34, SHA3_512 = 18 };

// The byte that follows the message: the function's suffix and the first bit of padding.
enum { SHA3_SUFFIX = 0x06, SHAKE_SUFFIX = 0x1f };

void ringvp_sponge_use_hardware(bool hardware);

void ringvp_sponge_start(enum rate rate);
void ringvp_sponge_absorb(const uint32_t* words, unsigned count);

// `last` holds the message's last bytes, up to three, and then the suffix. Starts a permutation.
void ringvp_sponge_finish(uint32_t last);

// Takes any number of bytes from any address. Only more bytes or ringvp_sponge_finish_bytes may
// follow, since the last few wait for the rest of their word.
void ringvp_sponge_absorb_bytes(const void* bytes, size_t size);
void ringvp_sponge_finish_bytes(uint8_t suffix);

// Starts the permutation that gives the next block of output.
void ringvp_sponge_advance(void);

// Waits for the permutation. The block stays valid until the sponge is next used.
const volatile uint32_t* ringvp_sponge_block(void);

// The first `count` words of output, once after ringvp_sponge_finish.
void ringvp_sponge_squeeze(uint32_t* words, unsigned count);

// Zeroes the state, wherever it is.
void ringvp_sponge_erase(void);

void ringvp_keccak_f1600(uint64_t lanes[25]);
