// A pre-emptive kernel that owns the trap vector, the timer and the PLIC, as an RTOS does.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TICK_US = 50, STACK_BYTES = 2048, UNEXPECTED_TRAP_STATUS = 99 };

extern volatile unsigned ticks;
// Unless this is set, an external interrupt ends the run.
extern void (*on_external_interrupt)(void);

// Tasks take turns at each tick, in the order in which they were added.
void add_task(void (*function)(void));
// Gives the SDK the hooks with which a waiting task blocks.
void block_waiting_tasks(void);
// It runs until a task calls exit.
_Noreturn void start_tasks(void);
