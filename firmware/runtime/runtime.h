// What the parts of the runtime and the drivers need of each other.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ringvp/interrupt.h>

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

// ringvp_sleep that also ends at a tick. Interrupts must be disabled.
void ringvp_sleep_until(uint64_t deadline);

// A device that can wake the CPU: it raises `line` while bit 0 of `enable` is set and it is ready.
struct wake_source {
  enum ringvp_line line;
  volatile void* enable;
  bool byte_wide;
};

// Sleeps until the device is ready, the deadline comes or another interrupt is pending, then serves
// interrupts if they are enabled. Returns false if the deadline has passed already.
bool ringvp_doze(const struct wake_source* source, uint64_t deadline);
