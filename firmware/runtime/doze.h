// Sleeping until a device is ready. It is inline, since for a known device it takes a fifth of the
// time.
#pragma once

#include <ringvp/timer.h>

#include "runtime/runtime.h"

#define PLIC_PRIORITY ((volatile uint32_t*)0x0c000000)
#define PLIC_ENABLE ((volatile uint32_t*)0x0c002000)
#define PLIC_CLAIM (*(volatile uint32_t*)0x0c200004)

// Lets a line wake the CPU. Interrupts must be disabled.
static inline void ringvp_route(enum ringvp_line line) {
  PLIC_PRIORITY[line] = 1;
  PLIC_ENABLE[line / 32] |= 1u << (line % 32);
  CSR_SET(mie, MIE_EXTERNAL);
}

static inline uint32_t exchange_enable(const struct wake_source* source, uint32_t value) {
  uint32_t before;
  if (source->byte_wide) {
    before = *(volatile uint8_t*)source->enable;
    *(volatile uint8_t*)source->enable = (before & ~1u) | value;
  } else {
    before = *(volatile uint32_t*)source->enable;
    *(volatile uint32_t*)source->enable = value;
  }
  return before & 1;
}

// This follows a sleep if no handler is going to claim the request that ended it. The PLIC holds
// the request until it is claimed, and a line that is still high comes back.
static inline void ringvp_drop_request(void) {
  const uint32_t line = PLIC_CLAIM;
  if (line != 0) PLIC_CLAIM = line;
}

// Does what ringvp_doze does.
static inline __attribute__((always_inline)) bool doze(const struct wake_source* source,
                                                       uint64_t deadline) {
  if (deadline != NEVER && ringvp_ticks() >= deadline) return false;
  const bool enabled = ringvp_interrupts_disable();
  ringvp_route(source->line);
  const uint32_t armed = exchange_enable(source, 1);
  if (deadline == NEVER) {
    ringvp_sleep();
  } else {
    ringvp_sleep_until(deadline);
  }
  exchange_enable(source, armed);
  if (!enabled) ringvp_drop_request();
  ringvp_interrupts_restore(enabled);
  return true;
}
