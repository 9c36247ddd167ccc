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
void ringvp_add_step(struct ringvp_step step);
#define ADD(step) ringvp_add_step((struct ringvp_step)step)

void ringvp_mark_entry(void);

// If a check has failed, the list goes on where `ringvp_land_skips` is next called.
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
