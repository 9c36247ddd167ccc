// ML-KEM's primitives on the CPU.
#include "schemes/ml_kem/primitives.h"

static _Alignas(4) uint16_t slots[SLOTS][N + 8];

static uint16_t* open_slot(int slot) { return slots[slot]; }
static void sample_uniform(int slot) { ringvp_ml_kem_sample_uniform(slots[slot]); }
static void transform(int slot) { ringvp_ml_kem_transform(slots[slot]); }
static enum ringvp_result finish(void) { return RINGVP_OK; }

static void sample_noise(int slot, unsigned eta, const uint32_t* stream) {
  ringvp_ml_kem_sample_noise(slots[slot], eta, stream);
}

static void multiply(int w, int a, int b, bool accumulate) {
  ringvp_ml_kem_multiply(slots[w], slots[a], slots[b], accumulate);
}

static void add(uint16_t* sum, const uint16_t* term) {
#pragma GCC unroll 4
  for (int i = 0; i < N; ++i) sum[i] = subtract_q_once(sum[i] + term[i]);
}

static void inverse(int w, bool negate, int u, int v) {
  ringvp_ml_kem_inverse(slots[w], negate);
  add(slots[w], slots[u]);
  if (v != NO_SLOT) add(slots[w], slots[v]);
}

static void erase(unsigned count) { erase_words((uint32_t*)slots, count * sizeof *slots / 4); }

const struct ml_kem_primitives ringvp_ml_kem_software = {
    .open = open_slot,
    .sample_uniform = sample_uniform,
    .sample_noise = sample_noise,
    .transform = transform,
    .multiply = multiply,
    .inverse = inverse,
    .erase = erase,
    .finish = finish,
};
