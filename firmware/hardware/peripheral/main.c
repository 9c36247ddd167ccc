// ChaCha20's rounds, in plain C and on the peripheral of chacha.sv.
#include <stdio.h>
#include <string.h>

#include <ringvp/interrupt.h>
#include <ringvp/random.h>
#include <ringvp/region.h>
#include <ringvp/user_blocks.h>

#define CHACHA RINGVP_PERIPHERAL(0)
enum { WORDS = 16, CONTROL = 16, ROUNDS = 20, BLOCKS = 32 };

static uint32_t rotated(uint32_t word, unsigned bits) { return word << bits | word >> (32 - bits); }

static inline __attribute__((always_inline)) void quarter_round(uint32_t* x, int a, int b, int c,
                                                                int d) {
  x[d] = rotated(x[d] ^ (x[a] += x[b]), 16);
  x[b] = rotated(x[b] ^ (x[c] += x[d]), 12);
  x[d] = rotated(x[d] ^ (x[a] += x[b]), 8);
  x[b] = rotated(x[b] ^ (x[c] += x[d]), 7);
}

static void rounds_in_software(uint32_t* x) {
  for (int round = 0; round < ROUNDS; round += 2) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) quarter_round(x, i, 4 + i, 8 + i, 12 + i);
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i)
      quarter_round(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
  }
}

static volatile bool is_done;

static void on_done(enum ringvp_line line) {
  (void)line;
  CHACHA[CONTROL] = 0;
  is_done = true;
}

static void rounds_on_the_peripheral(uint32_t* x) {
  for (int i = 0; i < WORDS; ++i) CHACHA[i] = x[i];
  is_done = false;
  CHACHA[CONTROL] = 1;
  while (!is_done) {
    const bool enabled = ringvp_interrupts_disable();
    if (!is_done) ringvp_sleep();
    ringvp_interrupts_restore(enabled);
  }
  for (int i = 0; i < WORDS; ++i) x[i] = CHACHA[i];
}

int main(void) {
  ringvp_on_line(RINGVP_PERIPHERAL_LINE(0), on_done);
  ringvp_interrupts_enable();
  for (int block = 0; block < BLOCKS; ++block) {
    uint32_t plain[WORDS], helped[WORDS];
    ringvp_random(plain, sizeof plain);
    memcpy(helped, plain, sizeof plain);

    ringvp_region_begin("software");
    rounds_in_software(plain);
    ringvp_region_end("software");

    ringvp_region_begin("peripheral");
    rounds_on_the_peripheral(helped);
    ringvp_region_end("peripheral");

    if (memcmp(plain, helped, sizeof plain) != 0) {
      puts("the blocks differ");
      return 1;
    }
  }
  puts("the blocks agree");
}
