// Computes while the timer interrupts it every two ticks, which are 200 cycles at 1 GHz.
#include "workload.h"

static volatile uint32_t* const time_now = (uint32_t*)0x200bff8;
static volatile uint32_t* const time_compare = (uint32_t*)0x2004000;

__attribute__((interrupt, aligned(4))) static void on_timer(void) { *time_compare = *time_now + 2; }

uint32_t workload(uint32_t rounds) {
  uint32_t sum = 7;
  time_compare[0] = time_compare[1] = 0;
  __asm__ volatile("csrw mtvec, %0; csrw mie, %1; csrsi mstatus, 8" : : "r"(on_timer), "r"(0x80));
  while (rounds-- != 0) sum += next_random(&sum) >> 3;
  __asm__ volatile("csrci mstatus, 8");
  return sum;
}
