#include <ringvp/polyram.h>

#include <stddef.h>

#include <ringvp/design.h>

#include "drivers/driver.h"

// Null if there is no such slot, or `values` cannot be copied by the word.
static volatile uint32_t* words_of(unsigned slot, const uint16_t* values) {
  const struct ringvp_design* design = ringvp_design();
  const bool exists = slot < design->wide_slots || slot - RINGVP_SMALL(0) < design->small_slots;
  if (!exists || (uintptr_t)values % 4 != 0) return NULL;
  return slot_address(slot);
}

enum ringvp_result ringvp_polyram_write(unsigned slot, const uint16_t* values) {
  volatile uint32_t* words = words_of(slot, values);
  if (!words) return RINGVP_BAD_OPERAND;
  ringvp_copy_words(words, (const uint32_t*)values, ringvp_design()->n / 2);
  return RINGVP_OK;
}

enum ringvp_result ringvp_polyram_read(unsigned slot, uint16_t* values) {
  const volatile uint32_t* words = words_of(slot, values);
  if (!words) return RINGVP_BAD_OPERAND;
  ringvp_copy_words((uint32_t*)values, words, ringvp_design()->n / 2);
  return RINGVP_OK;
}
