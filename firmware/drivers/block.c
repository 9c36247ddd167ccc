#include <ringvp/block.h>

#include <stddef.h>

#include <ringvp/design.h>

#include "drivers/driver.h"
#include "runtime/runtime.h"

static struct {
  ringvp_callback* callback;
  void* context;
} listeners[RINGVP_BLOCK_COUNT];

bool ringvp_has(enum ringvp_block block) {
  return (unsigned)block < RINGVP_BLOCK_COUNT && (ringvp_design()->blocks >> block & 1) != 0;
}

enum ringvp_result ringvp_poll(enum ringvp_block block) {
  if (!ringvp_has(block)) return RINGVP_ABSENT;
  volatile struct ringvp_controller_registers* registers = registers_of(block);
  const uint32_t status = registers->status;
  if (status & RINGVP_CONTROLLER_STATUS_BUSY) return RINGVP_BUSY;
  compiler_barrier();
  if (!(status & RINGVP_CONTROLLER_STATUS_ERROR)) return RINGVP_OK;

  const uint32_t error = registers->error;
  registers->error = error;
  if (error & RINGVP_CONTROLLER_ERROR_BUS) return RINGVP_BUS_ERROR;
  if (error & RINGVP_CONTROLLER_ERROR_OPERAND) return RINGVP_BAD_OPERAND;
  if (error & RINGVP_CONTROLLER_ERROR_COMMAND) return RINGVP_UNSUPPORTED;
  // Somebody's second command was refused, which did the operation no harm.
  return RINGVP_OK;
}

enum ringvp_result ringvp_ready(enum ringvp_block block) {
  // An error that nobody asked for is dropped, so as not to be blamed on the next operation.
  const enum ringvp_result last = ringvp_poll(block);
  return last == RINGVP_ABSENT || last == RINGVP_BUSY ? last : RINGVP_OK;
}

enum ringvp_result ringvp_wait(enum ringvp_block block, uint32_t timeout_us) {
  enum ringvp_result result = ringvp_poll(block);
  if (result != RINGVP_BUSY) return result;
  const uint64_t deadline = ringvp_deadline(timeout_us);
  const struct wake_source source = {.line = RINGVP_LINE_CONTROLLER + block,
                                     .enable = &registers_of(block)->interrupt_enable};
  while (result == RINGVP_BUSY) {
    if (!ringvp_doze(&source, deadline)) return RINGVP_TIMEOUT;
    result = ringvp_poll(block);
  }
  return result;
}

static void call_listener(enum ringvp_line line) {
  const enum ringvp_block block = line - RINGVP_LINE_CONTROLLER;
  ringvp_callback* callback = listeners[block].callback;
  if (!callback) return;
  const enum ringvp_result result = ringvp_poll(block);
  if (result == RINGVP_BUSY) return;  // The request was left over from an earlier operation.
  registers_of(block)->interrupt_enable = 0;
  listeners[block].callback = NULL;
  callback(result, listeners[block].context);
}

enum ringvp_result ringvp_notify(enum ringvp_block block, ringvp_callback* callback,
                                 void* context) {
  if (!ringvp_has(block)) return RINGVP_ABSENT;
  const bool enabled = ringvp_interrupts_disable();
  listeners[block].callback = callback;
  listeners[block].context = context;
  ringvp_on_line(RINGVP_LINE_CONTROLLER + block, call_listener);
  registers_of(block)->interrupt_enable = callback != NULL;
  ringvp_interrupts_restore(enabled);
  return RINGVP_OK;
}

void ringvp_copy_words(volatile uint32_t* to, const volatile uint32_t* from, unsigned count) {
  compiler_barrier();
#pragma GCC unroll 8
  for (unsigned i = 0; i < count; ++i) to[i] = from[i];
  compiler_barrier();
}
