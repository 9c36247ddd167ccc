// The few operations on polynomials that ML-KEM is written over, in hardware or in software.
//
// A polynomial lives in a numbered slot, and its values are always below q. An operation may still
// be running when its call returns; the next use of its slots waits for it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ringvp/result.h>

#include "schemes/secrets.h"

enum { N = 256, Q = 3329, MAX_RANK = 4, SLOTS = MAX_RANK + 5, NO_SLOT = -1 };

struct ml_kem_primitives {
  // A slot's N values, to read or to write whole ones, until the next call.
  uint16_t* (*open)(int slot);

  // SampleNTT from the sponge, which has just been finished.
  void (*sample_uniform)(int slot);
  // SamplePolyCBD from 16 eta words.
  void (*sample_noise)(int slot, unsigned eta, const uint32_t* stream);

  void (*transform)(int slot);
  // w = a b, or w + a b, in the NTT domain.
  void (*multiply)(int w, int a, int b, bool accumulate);
  // w = +-inverse(w) + u + v, where v may be NO_SLOT.
  void (*inverse)(int w, bool negate, int u, int v);

  // Zeroes the first `count` slots, and all else that these operations have kept.
  void (*erase)(unsigned count);

  // Waits for everything, and gives the first failure since the last call.
  enum ringvp_result (*finish)(void);
};

extern const struct ml_kem_primitives ringvp_ml_kem_hardware, ringvp_ml_kem_software;

// The software primitives, on plain arrays.
void ringvp_ml_kem_make_twiddles(void);
void ringvp_ml_kem_transform(uint16_t* x);
void ringvp_ml_kem_inverse(uint16_t* x, bool negate);
void ringvp_ml_kem_multiply(uint16_t* w, const uint16_t* a, const uint16_t* b, bool accumulate);
// `values` needs room for 7 beyond N.
void ringvp_ml_kem_sample_uniform(uint16_t* values);
void ringvp_ml_kem_sample_noise(uint16_t* values, unsigned eta, const uint32_t* stream);

// Maps [0, 2q) to [0, q).
static inline uint32_t subtract_q_once(uint32_t x) {
  return (uint32_t)add_q_if_negative((int32_t)x - Q, Q);
}
