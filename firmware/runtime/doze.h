// Sleeping until a device is ready. It is inline, since for a known device it takes a fifth of the
// time.
#pragma once

#include <ringvp/timer.h>

#include "runtime/runtime.h"

#define PLIC_PRIORITY ((volatile uint32_t*)0x0c000000)
#define PLIC_ENABLE ((volatile uint32_t*)0x0c002000)
#define PLIC_THRESHOLD (*(volatile uint32_t*)0x0c200000)
#define PLIC_CLAIM (*(volatile uint32_t*)0x0c200004)

enum { PLIC_LINES = 96 };

// These two let a line wake the CPU. Interrupts must be disabled.
static inline void route_at(enum ringvp_line line, uint32_t priority) {
  PLIC_PRIORITY[line] = priority;
  PLIC_ENABLE[line / 32] |= 1u << (line % 32);
  CSR_SET(mie, MIE_EXTERNAL);
}

// A priority that is high enough stays. With a branch, the first call would take a path of its own.
static inline void ringvp_route(enum ringvp_line line) {
  const uint32_t priority = PLIC_PRIORITY[line];
  const int32_t excess = (int32_t)(priority - PLIC_THRESHOLD - 1);
  route_at(line, priority - (excess & excess >> 31));
}

// Gives whether the device could raise its line before.
static inline bool exchange_enable(const struct wake_source* source, bool on) {
  if (source->bit_of_byte != 0) {
    volatile uint8_t* const enable = source->enable;
    const uint8_t before = *enable;
    *enable = on ? before | source->bit_of_byte : before & ~source->bit_of_byte;
    return (before & source->bit_of_byte) != 0;
  }
  volatile uint32_t* const enable = source->enable;
  const uint32_t before = *enable;
  *enable = on;
  return before & 1;
}

// The PLIC holds a request until it is claimed. This drops the most urgent one, which comes back if
// its line is still high.
static inline void ringvp_drop_request(void) {
  const uint32_t line = PLIC_CLAIM;
  if (line != 0) PLIC_CLAIM = line;
}

// Drops that line's request, and leaves all others to their handlers.
void ringvp_withdraw_request(enum ringvp_line line);

// Whether a trap vector has been set since the start, by a kernel or by the SDK.
static inline bool has_handlers(void) {
  uint32_t vector;
  CSR_READ(mtvec, vector);
  return vector != ringvp_inherited_vector;
}

// Sleeps with the device enabled, and gives whether it was so before.
static inline __attribute__((always_inline)) bool sleep_armed(const struct wake_source* source,
                                                              uint64_t deadline, bool will_serve) {
  const bool armed = exchange_enable(source, true);
  if (deadline == NEVER) {
    ringvp_sleep();
  } else {
    ringvp_sleep_until(deadline, will_serve);
  }
  exchange_enable(source, armed);
  return armed;
}

// Does what ringvp_doze does where there are no handlers, so that interrupts are disabled and no
// request is awaited.
static inline __attribute__((always_inline)) void doze_alone(const struct wake_source* source,
                                                             uint64_t deadline) {
  route_at(source->line, 1);
  sleep_armed(source, deadline, false);
  ringvp_drop_request();
}
