#include "kernel.h"

#include <stdlib.h>

#include <ringvp/block.h>
#include <ringvp/kernel.h>
#include <ringvp/timer.h>

#define MTIMECMP (*(volatile uint64_t*)0x02004000)
#define TIMER_INTERRUPT 0x80000007u
#define EXTERNAL_INTERRUPT 0x8000000bu

enum { MAX_TASKS = 4, FRAME_WORDS = 32, ENVIRONMENT_CALL = 11 };

struct task {
  uint32_t* frame;
  unsigned blocked_until;  // a tick
  bool is_woken;
};

void trap_entry(void);
_Noreturn void resume(uint32_t* frame);
uint32_t* schedule(uint32_t* frame);

volatile unsigned ticks;
void (*on_external_interrupt)(void);
static struct task tasks[MAX_TASKS];
static unsigned task_count, running;
static _Alignas(16) uint32_t stacks[MAX_TASKS][STACK_BYTES / 4];

static bool is_ready(const struct task* task) {
  return task->is_woken || ticks >= task->blocked_until;
}

uint32_t* schedule(uint32_t* frame) {
  uint32_t cause;
  __asm__ volatile("csrr %0, mcause" : "=r"(cause));
  if (cause == TIMER_INTERRUPT) {
    ++ticks;
    MTIMECMP += (uint64_t)TICK_US * RINGVP_TICKS_PER_US;
  } else if (cause == ENVIRONMENT_CALL) {
    frame[0] += 4;
  } else if (cause == EXTERNAL_INTERRUPT && on_external_interrupt) {
    on_external_interrupt();
  } else {
    _Exit(UNEXPECTED_TRAP_STATUS);
  }
  tasks[running].frame = frame;
  // With no task ready, the same one goes on early, which its hook allows.
  for (unsigned tried = 0; tried < task_count; ++tried) {
    running = (running + 1) % task_count;
    if (is_ready(&tasks[running])) break;
  }
  return tasks[running].frame;
}

static void* current_task(void) { return &tasks[running]; }
static void wake(void* task) { ((struct task*)task)->is_woken = true; }

static void block(uint32_t timeout_us) {
  struct task* const task = current_task();
  task->blocked_until = timeout_us == RINGVP_FOREVER ? ~0u : ticks + timeout_us / TICK_US + 1;
  __asm__ volatile("ecall" : : : "memory");
  task->blocked_until = 0;
  task->is_woken = false;
}

void block_waiting_tasks(void) {
  static const struct ringvp_kernel hooks = {current_task, block, wake};
  ringvp_use_kernel(&hooks);
  on_external_interrupt = ringvp_serve_interrupt;
}

void add_task(void (*function)(void)) {
  ringvp_declare_stack(stacks[task_count], STACK_BYTES);
  uint32_t* const frame = stacks[task_count] + STACK_BYTES / 4 - FRAME_WORDS;
  frame[0] = (uintptr_t)function;
  tasks[task_count++].frame = frame;
}

void start_tasks(void) {
  enum { TIMER_ENABLE = 0x80, MACHINE_MODE_WITH_INTERRUPTS = 0x1880 };
  MTIMECMP = ringvp_ticks() + (uint64_t)TICK_US * RINGVP_TICKS_PER_US;
  __asm__ volatile("csrw mtvec, %0; csrs mie, %1; csrw mstatus, %2"
                   :
                   : "r"(trap_entry), "r"(TIMER_ENABLE), "r"(MACHINE_MODE_WITH_INTERRUPTS));
  resume(tasks[0].frame);
}
