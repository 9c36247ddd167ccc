// Rewrites the fields of packed records, as code for a network protocol does.
#include "workload.h"

// The compiler takes these for aligned, so it makes no bytes of them.
static uint8_t records[7 * 512 + 1] __attribute__((aligned(4)));

uint32_t workload(uint32_t rounds) {
  uint32_t sum = 7;
  while (rounds-- != 0) {
    for (uint8_t* record = records; record + 7 < records + sizeof records; record += 7) {
      uint8_t* fields = record + 1;
      __asm__("" : "+r"(fields));
      volatile uint16_t* length = (uint16_t*)fields;
      volatile uint32_t* address = (uint32_t*)(fields + 2);
      sum += *record + *length;
      *address ^= next_random(&sum);
    }
  }
  return sum;
}
