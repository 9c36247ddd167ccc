#include "schemes/sponge.h"

#include <string.h>

#include <ringvp/registers.h>

#include "drivers/driver.h"

static bool in_hardware;
static unsigned rate_words, position;
static uint32_t tail;  // the bytes of a word that is not yet whole
static unsigned tail_bits;
static union {
  uint64_t lanes[25];
  uint32_t words[50];
} state;

void ringvp_sponge_use_hardware(bool hardware) { in_hardware = hardware; }

void ringvp_sponge_start(enum rate rate) {
  rate_words = rate;
  position = 0;
  if (in_hardware) {
    await_keccak();
    RINGVP_KECCAK->command = RINGVP_KECCAK_COMMAND_CLEAR;
  } else {
    memset(&state, 0, sizeof state);
  }
}

static void mix_in(unsigned first, const uint32_t* words, unsigned count) {
  if (in_hardware) {
    await_keccak();
    ringvp_copy_words(RINGVP_KECCAK->absorb + first, words, count);
  } else {
    for (unsigned i = 0; i < count; ++i) state.words[first + i] ^= words[i];
  }
}

void ringvp_sponge_advance(void) {
  position = 0;
  if (in_hardware) {
    await_keccak();
    RINGVP_KECCAK->command = RINGVP_KECCAK_COMMAND_PERMUTE;
  } else {
    ringvp_keccak_f1600(state.lanes);
  }
}

static unsigned smaller(unsigned a, unsigned b) { return a < b ? a : b; }

void ringvp_sponge_absorb(const uint32_t* words, unsigned count) {
  while (count > 0) {
    const unsigned part = smaller(count, rate_words - position);
    mix_in(position, words, part);
    words += part;
    count -= part;
    position += part;
    if (position == rate_words) ringvp_sponge_advance();
  }
}

void ringvp_sponge_finish(uint32_t last) {
  const uint32_t end_of_padding = 0x80000000;
  if (in_hardware) {
    await_keccak();
    RINGVP_KECCAK->absorb[position] = last;
    RINGVP_KECCAK->absorb[rate_words - 1] = end_of_padding;
  } else {
    state.words[position] ^= last;
    state.words[rate_words - 1] ^= end_of_padding;
  }
  ringvp_sponge_advance();
}

static void absorb_byte(uint8_t byte) {
  tail |= (uint32_t)byte << tail_bits;
  tail_bits += 8;
  if (tail_bits < 32) return;
  ringvp_sponge_absorb(&tail, 1);
  tail = tail_bits = 0;
}

// Each word goes in behind the tail, and leaves its own last bytes as the next.
static void absorb_shifted(const uint32_t* words, unsigned count) {
  uint32_t shifted[SHA3_512];
  const unsigned bits = tail_bits;
  while (count > 0) {
    const unsigned part = smaller(count, sizeof shifted / sizeof *shifted);
    uint32_t rest = tail;
    for (unsigned i = 0; i < part; ++i, ++words) {
      shifted[i] = rest | *words << bits;
      rest = *words >> (32 - bits);
    }
    tail = rest;
    ringvp_sponge_absorb(shifted, part);
    count -= part;
  }
}

void ringvp_sponge_absorb_bytes(const void* bytes, size_t size) {
  if (size == 0) return;
  const uint8_t* next = bytes;
  for (; size > 0 && (uintptr_t)next % 4 != 0; --size) absorb_byte(*next++);
  (tail_bits == 0 ? ringvp_sponge_absorb : absorb_shifted)((const uint32_t*)next, size / 4);
  for (size_t i = size - size % 4; i < size; ++i) absorb_byte(next[i]);
}

void ringvp_sponge_finish_bytes(uint8_t suffix) {
  const uint32_t last = tail | (uint32_t)suffix << tail_bits;
  tail = tail_bits = 0;
  ringvp_sponge_finish(last);
}

const volatile uint32_t* ringvp_sponge_block(void) {
  if (!in_hardware) return state.words;
  await_keccak();
  return RINGVP_KECCAK->state;
}

void ringvp_sponge_squeeze(uint32_t* words, unsigned count) {
  for (;;) {
    const unsigned part = smaller(count, rate_words);
    ringvp_copy_words(words, ringvp_sponge_block(), part);
    words += part;
    count -= part;
    if (count == 0) return;
    ringvp_sponge_advance();
  }
}

void ringvp_sponge_erase(void) {
  ringvp_sponge_start(SHAKE256);
  if (in_hardware) await_keccak();
}
