// What the parts of the runtime and the drivers need of each other.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ringvp/design.h>
#include <ringvp/interrupt.h>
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

// Runs the handler of ringvp_alarm.
struct ringvp_frame* ringvp_ring_alarm(struct ringvp_frame* frame);

// The tick at which a time-out ends, or NEVER.
uint64_t ringvp_deadline(uint32_t timeout_us);

// Makes the timer end a sleep at a tick, and perhaps at the alarm. Interrupts must be disabled
// until it is called again for the alarm alone.
void ringvp_wake_at(uint64_t deadline, bool and_alarm);

// ringvp_sleep that also ends at a tick. Interrupts must be disabled.
void ringvp_sleep_until(uint64_t deadline);

// A device that can wake the CPU: it raises `line` while bit 0 of `enable` is set and it is
// ready.
struct wake_source {
  enum ringvp_line line;
  volatile void* enable;
  bool byte_wide;
};

// Sleeps until the device is ready, the deadline comes or another interrupt is pending, then serves
// interrupts if they are enabled. Returns false if the deadline has passed already.
bool ringvp_doze(const struct wake_source* source, uint64_t deadline);

// These go around a sleep that the UART is to end, with interrupts disabled. The second takes what
// the first gave, and whether interrupts will be enabled again.
enum uart_event { UART_HAS_INPUT = 0x01, UART_HAS_ROOM = 0x02 };
uint8_t ringvp_uart_arm(enum uart_event event);
void ringvp_uart_disarm(uint8_t armed, bool enabled);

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
