// `tasks.elf SCENARIO [hooks]` prints what the tests look at, as NAME=NUMBER.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ringvp/block.h>
#include <ringvp/controller.h>
#include <ringvp/lwe.h>
#include <ringvp/region.h>
#include <ringvp/timer.h>
#include <ringvp/uart.h>

#include "kernel.h"

#define PLIC_PRIORITY ((volatile uint32_t*)0x0c000000)
#define PLIC_PENDING ((volatile uint32_t*)0x0c001000)
#define PLIC_ENABLE ((volatile uint32_t*)0x0c002000)
#define PLIC_THRESHOLD (*(volatile uint32_t*)0x0c200000)
#define UART_INTERRUPT_ENABLE (*(volatile uint8_t*)0x10000001)
#define APART __attribute__((noinline))

enum { N = 256 };

static _Alignas(4) uint16_t public_key[2 * N], secret_key[2 * N];
static uint64_t started;
static volatile unsigned spins, finished;

static void check(bool holds) {
  if (!holds) exit(1);
}

static _Noreturn void spin(void) {
  for (;;) ++spins;
}

static _Noreturn void finish_as_one_of(unsigned count) {
  ringvp_interrupts_disable();
  if (++finished == count) {
    printf("ticks=%u us=%u spins=%u\n", ticks,
           (unsigned)(ringvp_ticks() - started) / RINGVP_TICKS_PER_US, spins);
    exit(0);
  }
  ringvp_interrupts_enable();
  for (;;) ringvp_sleep();
}

static void start_keygen(void) {
  check(ringvp_controller_start_keygen(public_key, public_key + N, secret_key, NULL) == RINGVP_OK);
}

static void wait_for_blocks(void) {
  for (int i = 0; i < 5; ++i) check(ringvp_lwe_keygen(public_key, secret_key) == RINGVP_OK);
  finish_as_one_of(1);
}

static void time_out(void) {
  start_keygen();
  check(ringvp_wait(RINGVP_BLOCK_CONTROLLER, 120) == RINGVP_TIMEOUT);
  check(ringvp_wait(RINGVP_BLOCK_CONTROLLER, 100000) == RINGVP_OK);
  uint8_t byte;
  const uint64_t start = ringvp_ticks();
  check(ringvp_uart_read(&byte, 300) == RINGVP_TIMEOUT);
  ringvp_delay_us(700);
  check(ringvp_ticks() - start >= (uint64_t)1000 * RINGVP_TICKS_PER_US);
  for (const unsigned before = ticks; ticks < before + 10;) ringvp_sleep();
  finish_as_one_of(1);
}

static void ignore_line(enum ringvp_line line) { (void)line; }

// The kernel has a request of its own, from a device that has lowered its line again.
static void keep_the_plic(void) {
  ringvp_interrupts_disable();
  PLIC_THRESHOLD = 2;
  PLIC_PRIORITY[RINGVP_LINE_UART] = 6;
  PLIC_PRIORITY[RINGVP_LINE_SAMPLER] = 5;
  PLIC_ENABLE[0] = 1 << RINGVP_LINE_UART;
  UART_INTERRUPT_ENABLE = 2;
  UART_INTERRUPT_ENABLE = 0;
  start_keygen();
  check(ringvp_wait(RINGVP_BLOCK_CONTROLLER, RINGVP_FOREVER) == RINGVP_OK);
  ringvp_on_line(RINGVP_LINE_SAMPLER, ignore_line);
  printf("own_pending=%u our_pending=%u priority=%u raised=%u\n",
         (unsigned)PLIC_PENDING[0] >> RINGVP_LINE_UART & 1, (unsigned)PLIC_PENDING[2] & 1,
         (unsigned)PLIC_PRIORITY[RINGVP_LINE_SAMPLER],
         (unsigned)PLIC_PRIORITY[RINGVP_LINE_CONTROLLER]);
  exit(0);
}

static void talk(void) {
  for (int i = 0; i < 5; ++i) ringvp_uart_write("........................................", 40);
  finish_as_one_of(2);
}

static void listen(void) {
  uint8_t byte;
  for (int i = 0; i < 3; ++i) check(ringvp_uart_read(&byte, RINGVP_FOREVER) == RINGVP_OK);
  check(byte == 'c');
  finish_as_one_of(2);
}

APART void work(void) {
  volatile unsigned counts[100];
  for (unsigned i = 0; i < 2000; ++i) counts[i % 100] = i;
  (void)counts;
}

static void call_ten_times(void) {
  for (int i = 0; i < 10; ++i) {
    ringvp_region_begin("marked");
    work();
    ringvp_region_end("marked");
  }
  finish_as_one_of(3);
}

static APART void fill_the_stack(void) {  // too deep
  volatile uint8_t bytes[STACK_BYTES];
  bytes[STACK_BYTES - 1] = 0;
  exit(bytes[STACK_BYTES - 1]);
}

int main(int argc, char** argv) {
  static const struct {
    const char* name;
    void (*tasks[3])(void);
  } scenarios[] = {
      {"wait", {wait_for_blocks, spin}},
      {"time-out", {time_out, spin}},
      {"plic", {keep_the_plic}},
      {"uart", {talk, listen, spin}},
      {"calls", {call_ten_times, call_ten_times, call_ten_times}},
      {"overflow", {spin, fill_the_stack}},
  };
  check(argc > 1 && ringvp_lwe_init() == RINGVP_OK);
  if (argc > 2) block_waiting_tasks();
  for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; ++i) {
    if (strcmp(argv[1], scenarios[i].name) != 0) continue;
    for (int k = 0; k < 3 && scenarios[i].tasks[k]; ++k) add_task(scenarios[i].tasks[k]);
  }
  started = ringvp_ticks();
  start_tasks();
}
