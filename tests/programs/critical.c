// Puts numbers through a queue, with interrupts switched off around each access.
#include "workload.h"

static uint32_t queue[16], head, tail;

static inline uint32_t lock(void) {
  uint32_t status;
  __asm__ volatile("csrrci %0, mstatus, 8" : "=r"(status) : : "memory");
  return status;
}

static inline void unlock(uint32_t status) {
  __asm__ volatile("csrs mstatus, %0" : : "r"(status & 8) : "memory");
}

uint32_t workload(uint32_t rounds) {
  uint32_t sum = 7;
  unlock(8);
  while (rounds-- != 0) {
    uint32_t status = lock();
    queue[head++ % 16] = next_random(&sum);
    unlock(status);
    status = lock();
    sum += queue[(tail++ + 5) % 16];
    unlock(status);
  }
  return sum;
}
