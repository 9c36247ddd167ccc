#include <ringvp/interrupt.h>

#include <stdio.h>
#include <stdlib.h>

#include <ringvp/design.h>
#include <ringvp/timer.h>

#include "runtime/doze.h"

#define CAUSE_TIMER 0x80000007u
#define CAUSE_EXTERNAL 0x8000000bu

enum { MTVEC_VECTORED = 1, UNHANDLED_TRAP_STATUS = 125 };

void ringvp_trap_vectors(void);

static void (*line_handlers[PLIC_LINES])(enum ringvp_line);
static ringvp_trap_handler* exception_handler;
uint32_t ringvp_inherited_vector;

bool ringvp_serve_line(enum ringvp_line line) {
  const bool has_woken = ringvp_kernel && ringvp_wake_tasks(line);
  if ((unsigned)line >= PLIC_LINES || !line_handlers[line]) return has_woken;
  line_handlers[line](line);
  return true;
}

void ringvp_serve_interrupt(void) {
  const uint32_t line = PLIC_CLAIM;
  if (line == 0) return;
  ringvp_serve_line(line);
  PLIC_CLAIM = line;
}

void ringvp_withdraw_request(enum ringvp_line line) {
  uint32_t enabled[PLIC_LINES / 32];
  for (unsigned i = 0; i < PLIC_LINES / 32; ++i) {
    enabled[i] = PLIC_ENABLE[i];
    PLIC_ENABLE[i] = i == line / 32 ? 1u << (line % 32) : 0;
  }
  ringvp_drop_request();
  for (unsigned i = 0; i < PLIC_LINES / 32; ++i) PLIC_ENABLE[i] = enabled[i];
}

struct ringvp_frame* ringvp_trap(struct ringvp_frame* frame) {
  uint32_t cause;
  CSR_READ(mcause, cause);
  if (cause == CAUSE_TIMER) return ringvp_ring_alarm(frame);
  if (cause == CAUSE_EXTERNAL) {
    ringvp_serve_interrupt();
    return frame;
  }
  if (exception_handler && (int32_t)cause >= 0) return exception_handler(frame);
  if (ringvp_design()->configured) {
    // The trap happens again with no vector, and ringvp reports it from where it arose.
    CSR_WRITE(mtvec, 0);
    return frame;
  }
  fprintf(stderr, "unhandled trap: cause 0x%lx at 0x%08lx\n", (unsigned long)cause,
          (unsigned long)frame->pc);
  _Exit(UNHANDLED_TRAP_STATUS);
}

void ringvp_install_trap_vector(void) {
  ringvp_inherited_vector = 0;  // It may be this very one, if the program has started itself again.
  CSR_WRITE(mtvec, (uintptr_t)ringvp_trap_vectors | MTVEC_VECTORED);
}

void ringvp_interrupts_enable(void) {
  uint32_t vector;
  CSR_READ(mtvec, vector);
  if (vector == 0 || !has_handlers()) ringvp_install_trap_vector();
  ringvp_interrupts_restore(true);
}

void ringvp_on_exception(ringvp_trap_handler* handler) {
  exception_handler = handler;
  ringvp_install_trap_vector();
}

void ringvp_on_line(enum ringvp_line line, void (*handler)(enum ringvp_line)) {
  if ((unsigned)line >= PLIC_LINES) return;
  const bool enabled = ringvp_interrupts_disable();
  line_handlers[line] = handler;
  if (handler) {
    ringvp_route(line);
  } else {
    PLIC_ENABLE[line / 32] &= ~(1u << (line % 32));
  }
  ringvp_interrupts_restore(enabled);
}

static __attribute__((noinline)) void doze_among_handlers(const struct wake_source* source,
                                                          uint64_t deadline) {
  const bool enabled = ringvp_interrupts_disable();
  ringvp_route(source->line);
  if (enabled && ringvp_kernel) return ringvp_block_task(*source, deadline);
  // A kernel need not have a handler that would claim a request which nobody asked for.
  if (!sleep_armed(source, deadline, enabled) || !enabled) ringvp_withdraw_request(source->line);
  ringvp_interrupts_restore(enabled);
}

bool ringvp_doze(const struct wake_source* source, uint64_t deadline) {
  if (deadline != NEVER && ringvp_ticks() >= deadline) return false;
  if (__builtin_expect(has_handlers(), false)) {
    doze_among_handlers(source, deadline);
  } else {
    doze_alone(source, deadline);
  }
  return true;
}
