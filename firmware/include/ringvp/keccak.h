// The Keccak block holds a sponge's state. <ringvp/block.h> tells when a permutation has finished.
#pragma once

#include <stdint.h>

#include <ringvp/block.h>

#ifdef __cplusplus
extern "C" {
#endif

// The state's 25 lanes, each with its low word first.
enum { RINGVP_KECCAK_WORDS = 50 };

// Zeroes the state, and returns when that is done.
enum ringvp_result ringvp_keccak_clear(void);

// XORs `count` words into the state from word `first` on.
enum ringvp_result ringvp_keccak_absorb(unsigned first, const uint32_t* words, unsigned count);

// Replaces the whole state, such as with one that ringvp_keccak_squeeze saved.
enum ringvp_result ringvp_keccak_write_state(const uint32_t words[RINGVP_KECCAK_WORDS]);

enum ringvp_result ringvp_keccak_start_permute(void);

// Copies the first `count` words of the state, up to all of them.
enum ringvp_result ringvp_keccak_squeeze(uint32_t* words, unsigned count);

#ifdef __cplusplus
}
#endif
