#include "calibration/data.h"

#include "schemes/generator.h"
#include "schemes/ml_kem/primitives.h"

uint32_t words[COUNT] __attribute__((aligned(8)));
uint32_t sparse[COUNT];
uint32_t sorted[COUNT];
int16_t noise[COUNT];
uint16_t residues[COUNT];
char text[COUNT] __attribute__((aligned(4)));
struct node nodes[COUNT];
uint32_t output[COUNT];
volatile uint32_t sink;

static uint32_t next_random(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> 32;
}

void fall_asleep(void) { __asm__ volatile("wfi" ::: "memory"); }

void prepare(void) {
  for (unsigned i = 0; i < COUNT; ++i) {
    words[i] = next_random();
    sparse[i] = next_random() % 8 == 0 ? 1u << next_random() % 32 : 0;
    sorted[i] = 1000 * i + next_random() % 1000;
    noise[i] = (int16_t)(next_random() % 16 - 8);
    residues[i] = next_random() % Q;
    text[i] = (char)(next_random() % 6 == 0 ? ' ' : 'a' + next_random() % 26);
    nodes[i] = (struct node){&nodes[(5 * i + 77) % COUNT], next_random() % 1000};
  }
  text[COUNT - 1] = '\0';
  ringvp_ml_kem_make_twiddles();
  ringvp_generator_rekey(words);
  fall_asleep();
}
