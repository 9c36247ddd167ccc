// What the parts of the runtime and the drivers need of each other.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ringvp/design.h>
#include <ringvp/interrupt.h>
#include <ringvp/kernel.h>
#include <ringvp/result.h>

#define CSR_READ(name, value) __asm__ volatile("csrr %0, " #name : "=r"(value))
#define CSR_WRITE(name, value) __asm__ volatile("csrw " #name ", %0" : : "r"(value) : "memory")
#define CSR_SET(name, bits) __asm__ volatile("csrs " #name ", %0" : : "r"(bits) : "memory")
#define CSR_CLEAR(name, bits) __asm__ volatile("csrc " #name ", %0" : : "r"(bits) : "memory")

enum { MIE_TIMER = 1 << 7, MIE_EXTERNAL = 1 << 11 };

#define NEVER UINT64_MAX

// Gives 0 if the read faults.
uint32_t ringvp_read_if_there(const volatile uint32_t* address);

void ringvp_read_design(void);
void ringvp_open_console(void);
void ringvp_install_trap_vector(void);
// What reset or a boot loader has left in mtvec. Anything else there is a kernel's, or ours.
extern uint32_t ringvp_inherited_vector;

// Runs the handler of ringvp_alarm.
struct ringvp_frame* ringvp_ring_alarm(struct ringvp_frame* frame);

// The tick at which a time-out ends, or NEVER.
uint64_t ringvp_deadline(uint32_t timeout_us);

// The timer as its owner has set it: the alarm, or a kernel's tick.
struct timer_setting {
  uint64_t compare;
  bool interrupts;
};

// Makes the timer end a sleep at a tick, and at its owner's if that will be served. Interrupts must
// be disabled until it is given back.
struct timer_setting ringvp_borrow_timer(uint64_t deadline, bool will_serve);
void ringvp_set_timer(struct timer_setting setting);

// ringvp_sleep that also ends at a tick. Interrupts must be disabled.
void ringvp_sleep_until(uint64_t deadline, bool will_serve);

// A device that can wake the CPU: it raises `line` while it is enabled and ready.
struct wake_source {
  enum ringvp_line line;
  volatile void* enable;  // a word of its own, unless there is a `bit_of_byte`
  uint8_t bit_of_byte;
};

// Sleeps until the device is ready, the deadline comes or another interrupt is pending, then serves
// interrupts if they are enabled. Returns false if the deadline has passed already.
bool ringvp_doze(const struct wake_source* source, uint64_t deadline);

// That of ringvp_use_kernel, or null.
extern const struct ringvp_kernel* ringvp_kernel;

// The microseconds until a tick, for the kernel's `block`.
uint32_t ringvp_timeout_us(uint64_t deadline);

// Lets the kernel run other tasks until the device is ready or the deadline comes. It is called
// with interrupts disabled, and enables them.
void ringvp_block_task(struct wake_source source, uint64_t deadline);

// Wakes the tasks that wait for a line, and gives whether there were any.
bool ringvp_wake_tasks(enum ringvp_line line);

extern const struct wake_source ringvp_uart_input;

bool ringvp_uart_has_input(void);

static inline bool ringvp_has_gating(void) {
  return (ringvp_design()->blocks & RINGVP_CONFIG_BLOCKS_POWER) != 0;
}

// Whether the chip has accelerators, and power gating to keep them off between calls.
extern bool ringvp_calls_switch;

// How often the accelerators have been switched on again, and so have lost their state.
uint32_t ringvp_accelerator_wakings(void);

// ringvp_accelerators_release, for the end of a call that has a result.
enum ringvp_result ringvp_release_with(enum ringvp_result result);

// ringvp_sleep with the CPU switched off. Interrupts must be disabled.
void ringvp_suspend(volatile struct ringvp_power_registers* power);
