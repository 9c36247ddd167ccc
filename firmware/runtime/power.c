#include <ringvp/power.h>

#include <ringvp/timer.h>

#include "runtime/doze.h"

bool ringvp_calls_switch;
static unsigned holds;
static uint32_t wakings;

uint32_t ringvp_accelerator_wakings(void) { return wakings; }

void ringvp_accelerators_hold(void) {
  const bool enabled = ringvp_interrupts_disable();
  ++holds;
  if (ringvp_has_gating() && RINGVP_POWER->accelerators == 0) {
    ++wakings;
    RINGVP_POWER->accelerators = RINGVP_POWER_ACCELERATORS_ON;
  }
  ringvp_interrupts_restore(enabled);
  if (!ringvp_has_gating()) return;
  while (!(RINGVP_POWER->accelerators & RINGVP_POWER_ACCELERATORS_AWAKE)) {
  }
}

enum ringvp_result ringvp_release_with(enum ringvp_result result) {
  ringvp_accelerators_release();
  return result;
}

void ringvp_accelerators_release(void) {
  const bool enabled = ringvp_interrupts_disable();
  if (holds == 1 && ringvp_has_gating()) RINGVP_POWER->accelerators = 0;
  if (holds != 0) --holds;
  ringvp_interrupts_restore(enabled);
}

// Interrupts must be disabled. If they will stay so, one that is pending would end every sleep at
// once, so only those that are awaited may wake the CPU.
static void sleep_once(uint64_t tick, bool until_input, bool will_serve) {
  uint32_t others;
  CSR_READ(mie, others);
  others &= ~MIE_TIMER;
  if (!will_serve) CSR_CLEAR(mie, others);
  if (until_input) ringvp_route(RINGVP_LINE_UART);
  const bool armed = until_input && exchange_enable(&ringvp_uart_input, true);
  const struct timer_setting owners = ringvp_borrow_timer(tick, will_serve);
  // A handler may have taken hold of the accelerators.
  if (holds == 0 && ringvp_has_gating()) {
    ringvp_suspend(RINGVP_POWER);
  } else {
    ringvp_sleep();
  }
  ringvp_set_timer(owners);
  if (until_input) exchange_enable(&ringvp_uart_input, armed);
  if (until_input && (!will_serve || !armed)) ringvp_withdraw_request(RINGVP_LINE_UART);
  CSR_SET(mie, others);
}

enum ringvp_result ringvp_deep_sleep(uint64_t tick, bool until_input) {
  if (holds != 0) return RINGVP_BUSY;
  for (bool is_over = false; !is_over;) {
    const bool enabled = ringvp_interrupts_disable();
    sleep_once(tick, until_input, enabled);
    // A handler would take the byte, so this looks first.
    is_over = ringvp_ticks() >= tick || (until_input && ringvp_uart_has_input());
    ringvp_interrupts_restore(enabled);
  }
  return RINGVP_OK;
}
