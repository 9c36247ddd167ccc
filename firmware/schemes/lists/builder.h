// Writes the standards' command lists once, at start-up, so that a call only has to name buffers.
#pragma once

#include <ringvp/list.h>

// The standards' lists give the byte slots these parts.
enum { NOTES = RINGVP_BYTES(0), ARRIVING = RINGVP_BYTES(1), LEAVING = RINGVP_BYTES(2) };

struct built_list {
  struct ringvp_step* steps;  // on the heap
  unsigned length;
  unsigned entry;  // where `ringvp_mark_entry` was called
};

// Calls `write` twice, to measure the list and to fill it, unless it has been built before.
enum ringvp_result ringvp_build_list(struct built_list* list, void (*write)(void));

// The rest is for `write`.
#define ADD(step) add_step((struct ringvp_step)step)

// A step would be passed in memory, which takes more code at each of many calls.
void ringvp_add_words(uint32_t head, uint32_t first, uint32_t second);
static inline __attribute__((always_inline)) void add_step(struct ringvp_step step) {
  ringvp_add_words(step.action | step.command << 8 | (uint32_t)step.size << 16, step.first,
                   step.second);
}

void ringvp_mark_entry(void);

// If a check has failed, the list goes on where `ringvp_land_skips` is next called. That it has
// is public: the standards skip only on an invalid key, or on a round of signing that is rejected.
void ringvp_add_skip(void);
void ringvp_land_skips(void);

// A list that handles secrets ends with this.
void ringvp_add_erasure(void);

// Does the same at once, and gives `result` back.
enum ringvp_result ringvp_erase_after(enum ringvp_result result);

// Takes the result of such a list, and makes up for its erasure if it was abandoned.
static inline enum ringvp_result erased(enum ringvp_result result) {
  return result == RINGVP_OK || result == RINGVP_CHECK_FAILED ? result : ringvp_erase_after(result);
}
