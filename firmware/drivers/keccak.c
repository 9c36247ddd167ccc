#include <ringvp/keccak.h>

#include "drivers/driver.h"

enum { WORDS = RINGVP_KECCAK_WORDS };

enum ringvp_result ringvp_keccak_clear(void) {
  RINGVP_TRY(ringvp_ready(RINGVP_BLOCK_KECCAK));
  RINGVP_KECCAK->command = RINGVP_KECCAK_COMMAND_CLEAR;
  return ringvp_wait(RINGVP_BLOCK_KECCAK, RINGVP_FOREVER);
}

enum ringvp_result ringvp_keccak_absorb(unsigned first, const uint32_t* words, unsigned count) {
  if (first > WORDS || count > WORDS - first) return RINGVP_BAD_OPERAND;
  RINGVP_TRY(ringvp_ready(RINGVP_BLOCK_KECCAK));
  ringvp_copy_words(RINGVP_KECCAK->absorb + first, words, count);
  return RINGVP_OK;
}

enum ringvp_result ringvp_keccak_write_state(const uint32_t words[RINGVP_KECCAK_WORDS]) {
  RINGVP_TRY(ringvp_ready(RINGVP_BLOCK_KECCAK));
  ringvp_copy_words(RINGVP_KECCAK->state, words, WORDS);
  return RINGVP_OK;
}

enum ringvp_result ringvp_keccak_start_permute(void) {
  RINGVP_TRY(ringvp_ready(RINGVP_BLOCK_KECCAK));
  RINGVP_KECCAK->command = RINGVP_KECCAK_COMMAND_PERMUTE;
  return RINGVP_OK;
}

enum ringvp_result ringvp_keccak_squeeze(uint32_t* words, unsigned count) {
  if (count > WORDS) return RINGVP_BAD_OPERAND;
  RINGVP_TRY(ringvp_ready(RINGVP_BLOCK_KECCAK));
  ringvp_copy_words(words, RINGVP_KECCAK->state, count);
  return RINGVP_OK;
}
