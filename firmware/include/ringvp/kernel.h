// For an operating system, which owns the trap vector, the timer and the interrupt controller.
//
// The drivers work under one without any of this, but a task that waits then keeps the CPU until
// the next interrupt. No call here makes a driver safe for two tasks at once: use a mutex.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <ringvp/registers.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ringvp_kernel {
  // Gives the running task, in the form that `wake` takes.
  void* (*current_task)(void);
  // Runs other tasks until this one is woken, or for `timeout_us` unless that is RINGVP_FOREVER.
  // A `wake` that came first must end it at once. It may return early.
  void (*block)(uint32_t timeout_us);
  // It is called from an interrupt.
  void (*wake)(void* task);
};

// From now on, each wait and delay with interrupts enabled blocks its task. `kernel` must live on,
// and its handler of external interrupts must call one of the next two functions. Do not delete a
// task while it waits.
void ringvp_use_kernel(const struct ringvp_kernel* kernel);

// Claims a line from the PLIC, serves it and completes it.
void ringvp_serve_interrupt(void);

// Wakes the tasks that wait for a line, and calls its handler from ringvp_on_line. It is for a
// kernel that claims and completes by itself. Gives false if the SDK has no use for the line.
bool ringvp_serve_line(enum ringvp_line line);

// Tells ringvp where a task's stack is, so that it can warn of an overflow. A stack that is a
// variable of its own needs none of this. It is a HINT instruction, like the markers of regions.
static inline void ringvp_declare_stack(const void* lowest, size_t size) {
  const uintptr_t stack[] = {(uintptr_t)lowest, size};
  __asm__ volatile("slti x0, %0, 0x524" : : "r"(stack) : "memory");
}

#ifdef __cplusplus
}
#endif
