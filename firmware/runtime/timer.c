#include <ringvp/timer.h>

#include <stddef.h>

#include <ringvp/block.h>

#include "runtime/runtime.h"

#define MTIMECMP ((volatile uint32_t*)0x02004000)
#define MTIME ((volatile uint32_t*)0x0200bff8)

static ringvp_trap_handler* alarm_handler;

uint64_t ringvp_ticks(void) {
  for (;;) {
    const uint32_t high = MTIME[1];
    const uint32_t low = MTIME[0];
    if (MTIME[1] == high) return (uint64_t)high << 32 | low;
  }
}

uint64_t ringvp_cycles(void) {
  for (;;) {
    uint32_t high, low, again;
    CSR_READ(mcycleh, high);
    CSR_READ(mcycle, low);
    CSR_READ(mcycleh, again);
    if (again == high) return (uint64_t)high << 32 | low;
  }
}

// Interrupts must be disabled, since the two halves change one at a time.
void ringvp_set_timer(struct timer_setting setting) {
  MTIMECMP[0] = (uint32_t)setting.compare;
  MTIMECMP[1] = setting.compare >> 32;
  if (setting.interrupts) {
    CSR_SET(mie, MIE_TIMER);
  } else {
    CSR_CLEAR(mie, MIE_TIMER);
  }
}

static void interrupt_at(uint64_t tick) {
  ringvp_set_timer((struct timer_setting){tick, tick != NEVER});
}

void ringvp_alarm(uint64_t tick, ringvp_trap_handler* handler) {
  const bool enabled = ringvp_interrupts_disable();
  alarm_handler = handler;
  interrupt_at(handler ? tick : NEVER);
  ringvp_interrupts_restore(enabled);
}

struct ringvp_frame* ringvp_ring_alarm(struct ringvp_frame* frame) {
  ringvp_trap_handler* handler = alarm_handler;
  ringvp_alarm(NEVER, NULL);
  return handler ? handler(frame) : frame;
}

uint64_t ringvp_deadline(uint32_t timeout_us) {
  if (timeout_us == RINGVP_FOREVER) return NEVER;
  // One more, since the present tick is partly over.
  return ringvp_ticks() + (uint64_t)timeout_us * RINGVP_TICKS_PER_US + 1;
}

uint32_t ringvp_timeout_us(uint64_t deadline) {
  if (deadline == NEVER) return RINGVP_FOREVER;
  const uint64_t now = ringvp_ticks();
  if (deadline <= now) return 0;
  // A wait that is too long for 32 bits of ticks is made of several.
  const uint32_t ticks = deadline - now > INT32_MAX ? INT32_MAX : deadline - now;
  return (ticks + RINGVP_TICKS_PER_US - 1) / RINGVP_TICKS_PER_US;
}

struct timer_setting ringvp_borrow_timer(uint64_t deadline, bool will_serve) {
  uint32_t enabled;
  CSR_READ(mie, enabled);
  const struct timer_setting owners = {(uint64_t)MTIMECMP[1] << 32 | MTIMECMP[0],
                                       (enabled & MIE_TIMER) != 0};
  interrupt_at(will_serve && owners.interrupts && owners.compare < deadline ? owners.compare
                                                                            : deadline);
  return owners;
}

void ringvp_sleep_until(uint64_t deadline, bool will_serve) {
  const struct timer_setting owners = ringvp_borrow_timer(deadline, will_serve);
  ringvp_sleep();
  ringvp_set_timer(owners);
}

void ringvp_delay_us(uint32_t microseconds) {
  const uint64_t deadline = ringvp_deadline(microseconds);
  while (ringvp_ticks() < deadline) {
    const bool enabled = ringvp_interrupts_disable();
    const bool blocks = enabled && ringvp_kernel;
    if (!blocks) ringvp_sleep_until(deadline, enabled);
    ringvp_interrupts_restore(enabled);
    if (blocks) ringvp_kernel->block(ringvp_timeout_us(deadline));
  }
}
