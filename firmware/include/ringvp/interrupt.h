// Interrupts and exceptions.
//
// Until a handler is set, the trap vector stays 0 and interrupts stay disabled. Handlers run on the
// interrupted stack, with interrupts disabled. An exception without a handler ends the run.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ringvp/registers.h>

#ifdef __cplusplus
extern "C" {
#endif

// The interrupted code. The frame lies at the top of its stack, on a 16-byte boundary.
struct ringvp_frame {
  uint32_t pc, ra, sp, gp, tp, t0, t1, t2, s0, s1;
  uint32_t a0, a1, a2, a3, a4, a5, a6, a7;
  uint32_t s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, t3, t4, t5, t6;
};

// Returns the frame to resume: the one it was given or, to switch tasks, another.
typedef struct ringvp_frame* ringvp_trap_handler(struct ringvp_frame* frame);

// Calls `handler` while the line is high, or stops doing so if it is null. The handler must make
// its device lower the line.
void ringvp_on_line(enum ringvp_line line, void (*handler)(enum ringvp_line));

// Calls `handler` for each exception, and takes the trap vector for that. To go on past the
// instruction, it advances frame->pc.
void ringvp_on_exception(ringvp_trap_handler* handler);

// It leaves the trap vector alone if the program has set one of its own.
void ringvp_interrupts_enable(void);

// Returns whether interrupts were enabled, for ringvp_interrupts_restore.
static inline bool ringvp_interrupts_disable(void) {
  uint32_t status;
  __asm__ volatile("csrrci %0, mstatus, 8" : "=r"(status) : : "memory");
  return (status & 8) != 0;
}

static inline void ringvp_interrupts_restore(bool enabled) {
  if (enabled) __asm__ volatile("csrsi mstatus, 8" : : : "memory");
}

// Sleeps until an interrupt is pending, even while interrupts are disabled. So disable them, test
// what you wait for, sleep, and restore them: no interrupt can slip between the test and the sleep.
static inline void ringvp_sleep(void) { __asm__ volatile("wfi" : : : "memory"); }

#ifdef __cplusplus
}
#endif
