#include "schemes/lists/builder.h"

#include <stdlib.h>

#include <ringvp/design.h>

enum { ERASURE_STEPS = 3 };

static struct built_list* building;

enum ringvp_result ringvp_build_list(struct built_list* list, void (*write)(void)) {
  if (list->steps) return RINGVP_OK;
  building = list;
  list->length = 0;
  write();
  list->steps = malloc(list->length * sizeof *list->steps);
  if (!list->steps) return RINGVP_NO_MEMORY;
  list->length = 0;
  write();
  return RINGVP_OK;
}

void ringvp_add_words(uint32_t head, uint32_t first, uint32_t second) {
  const struct ringvp_step step = {head & 0xff, head >> 8 & 0xff, head >> 16, first, second};
  if (building->steps) building->steps[building->length] = step;
  ++building->length;
}

void ringvp_mark_entry(void) { building->entry = building->length; }

void ringvp_add_skip(void) { ADD(RINGVP_PUBLIC_SKIP_IF_FAILED(UINT32_MAX)); }

void ringvp_land_skips(void) {
  for (unsigned i = 0; building->steps && i < building->length; ++i) {
    struct ringvp_step* step = &building->steps[i];
    if (step->action == RINGVP_LIST_ACTION_SKIP_IF_FAILED && step->first == UINT32_MAX)
      step->first = building->length - 1 - i;
  }
}

static void write_erasure(struct ringvp_step steps[ERASURE_STEPS]) {
  steps[0] = (struct ringvp_step)RINGVP_ERASE_BYTES;
  steps[1] = (struct ringvp_step)RINGVP_ERASE_SLOTS((1u << ringvp_design()->wide_slots) - 1);
  steps[2] = (struct ringvp_step)RINGVP_ERASE_KECCAK;
}

void ringvp_add_erasure(void) {
  if (building->steps) write_erasure(building->steps + building->length);
  building->length += ERASURE_STEPS;
}

enum ringvp_result ringvp_erase_after(enum ringvp_result result) {
  struct ringvp_step steps[ERASURE_STEPS];
  write_erasure(steps);
  // A busy controller is somebody else's, and has been given nothing.
  if (result != RINGVP_BUSY) (void)ringvp_list_run(steps, ERASURE_STEPS, NULL, 0);
  return result;
}
