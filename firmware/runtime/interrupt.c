#include <ringvp/interrupt.h>

#include <stdio.h>
#include <stdlib.h>

#include <ringvp/design.h>
#include <ringvp/timer.h>

#include "runtime/doze.h"

#define CAUSE_TIMER 0x80000007u
#define CAUSE_EXTERNAL 0x8000000bu

enum { LINES = 96, MTVEC_VECTORED = 1, UNHANDLED_TRAP_STATUS = 125 };

void ringvp_trap_vectors(void);

static void (*line_handlers[LINES])(enum ringvp_line);
static ringvp_trap_handler* exception_handler;

static void serve_line(void) {
  const uint32_t line = PLIC_CLAIM;
  if (line == 0) return;
  if (line < LINES && line_handlers[line]) line_handlers[line](line);
  PLIC_CLAIM = line;
}

struct ringvp_frame* ringvp_trap(struct ringvp_frame* frame) {
  uint32_t cause;
  CSR_READ(mcause, cause);
  if (cause == CAUSE_TIMER) return ringvp_ring_alarm(frame);
  if (cause == CAUSE_EXTERNAL) {
    serve_line();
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
  CSR_WRITE(mtvec, (uintptr_t)ringvp_trap_vectors | MTVEC_VECTORED);
}

void ringvp_interrupts_enable(void) {
  ringvp_install_trap_vector();
  ringvp_interrupts_restore(true);
}

void ringvp_on_exception(ringvp_trap_handler* handler) {
  exception_handler = handler;
  ringvp_install_trap_vector();
}

void ringvp_on_line(enum ringvp_line line, void (*handler)(enum ringvp_line)) {
  if ((unsigned)line >= LINES) return;
  const bool enabled = ringvp_interrupts_disable();
  line_handlers[line] = handler;
  if (handler) {
    ringvp_route(line);
  } else {
    PLIC_ENABLE[line / 32] &= ~(1u << (line % 32));
  }
  ringvp_interrupts_restore(enabled);
}

bool ringvp_doze(const struct wake_source* source, uint64_t deadline) {
  return doze(source, deadline);
}
