// The tasks that are blocked until a device is ready.
#include <ringvp/kernel.h>

#include "runtime/doze.h"

// Each lies on its task's stack.
struct waiter {
  struct wake_source source;
  bool armed;  // A handler had enabled the device before any task did.
  void* task;
  struct waiter* next;
};

const struct ringvp_kernel* ringvp_kernel;
static struct waiter* waiters;

void ringvp_use_kernel(const struct ringvp_kernel* kernel) { ringvp_kernel = kernel; }

static const struct waiter* waiter_for(struct wake_source source) {
  const struct waiter* waiter = waiters;
  while (waiter && (waiter->source.enable != source.enable ||
                    waiter->source.bit_of_byte != source.bit_of_byte)) {
    waiter = waiter->next;
  }
  return waiter;
}

void ringvp_block_task(struct wake_source source, uint64_t deadline) {
  const struct waiter* const other = waiter_for(source);
  const bool armed = exchange_enable(&source, true);
  struct waiter self = {source, other ? other->armed : armed, ringvp_kernel->current_task(),
                        waiters};
  waiters = &self;
  ringvp_interrupts_restore(true);

  ringvp_kernel->block(ringvp_timeout_us(deadline));

  ringvp_interrupts_disable();
  struct waiter** link = &waiters;
  while (*link != &self) link = &(*link)->next;
  *link = self.next;
  if (!waiter_for(source)) exchange_enable(&source, self.armed);
  ringvp_interrupts_restore(true);
}

bool ringvp_wake_tasks(enum ringvp_line line) {
  bool any = false;
  for (const struct waiter* waiter = waiters; waiter; waiter = waiter->next) {
    if (waiter->source.line != line) continue;
    // The line must fall now, though the task may not run for a while.
    exchange_enable(&waiter->source, waiter->armed);
    ringvp_kernel->wake(waiter->task);
    any = true;
  }
  return any;
}
