// Time, from the CLINT.
#pragma once

#include <stdint.h>

#include <ringvp/interrupt.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RINGVP_TICKS_PER_US 10u

// Ticks since reset.
uint64_t ringvp_ticks(void);

// Clock cycles since reset.
uint64_t ringvp_cycles(void);

// Calls `handler` once, as an interrupt, at `tick`. There is one alarm: a call replaces the last,
// and a null handler cancels it. It takes the timer, so under a kernel use the kernel's timers.
void ringvp_alarm(uint64_t tick, ringvp_trap_handler* handler);

// Sleeps for at least this long. Interrupts are served meanwhile, if they are enabled.
void ringvp_delay_us(uint32_t microseconds);

#ifdef __cplusplus
}
#endif
