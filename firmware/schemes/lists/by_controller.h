// Hands a list to the controller. It is inline, since the shortest operations take under 3,000
// cycles, and the CPU is to sleep through nine tenths of them.
#pragma once

#include <ringvp/list.h>

#include "drivers/driver.h"
#include "runtime/doze.h"

enum { MAX_BUFFERS = sizeof RINGVP_CONTROLLER->buffer / 4, FIRST_WRITABLE_BIT = 8 };

static inline __attribute__((always_inline)) enum ringvp_result start_list(
    const struct ringvp_step* steps, size_t length, const struct ringvp_buffer* buffers,
    size_t count) {
  volatile struct ringvp_controller_registers* controller = RINGVP_CONTROLLER;
  if (controller->status & ~RINGVP_CONTROLLER_STATUS_DONE)
    RINGVP_TRY(ringvp_ready(RINGVP_BLOCK_CONTROLLER));
  uint32_t access = count;
#pragma GCC unroll 8
  for (size_t i = 0; i < count; ++i) {
    controller->buffer[i] = (uintptr_t)buffers[i].data;
    controller->extent[i] = buffers[i].size;
    access |= (uint32_t)buffers[i].writable << FIRST_WRITABLE_BIT << i;
  }
  controller->buffers = access;
  controller->list = (uintptr_t)steps;
  controller->length = length;
  compiler_barrier();
  controller->command = RINGVP_CONTROLLER_COMMAND_LIST;
  return RINGVP_OK;
}

static inline enum ringvp_result outcome_of_checks(void) {
  return RINGVP_PACKER->failed ? RINGVP_CHECK_FAILED : RINGVP_OK;
}

// Sleeps until the list has ended, and gives its result.
enum ringvp_result ringvp_await_list(void);
