#include "schemes/ml_kem/encoding.h"

#include "schemes/ml_kem/primitives.h"

// Each d gets its own unrolled copy of the loops below, in which 32 values fill d words.
#define SPECIALISED static inline __attribute__((always_inline))

// ceil(2^35 / q), which gives exact quotients for numerators below 2^23.
static const uint32_t reciprocal = (uint32_t)(((1ull << 35) + Q - 1) / Q);

SPECIALISED uint32_t compress(uint32_t value, int d, uint32_t by) {
  if (d == 12) return value;
  return (uint32_t)((uint64_t)((value << d) + Q / 2) * by >> 35) & ((1u << d) - 1);
}

SPECIALISED void encode(uint32_t* words, const uint16_t* values, int d) {
  // Without the barrier GCC multiplies by a long chain of shifts.
  const uint32_t by = value_barrier(reciprocal);
  for (const uint16_t* end = values + N; values != end; values += 32, words += d) {
    uint32_t word = 0;
#pragma GCC unroll 32
    for (int i = 0; i < 32; ++i) {
      const uint32_t field = compress(values[i], d, by);
      const int shift = i * d % 32;
      word |= field << shift;
      if (shift + d >= 32) {
        words[i * d / 32] = word;
        word = field >> (32 - shift);
      }
    }
  }
}

SPECIALISED bool decode(uint16_t* values, const uint32_t* words, int d) {
  const uint32_t q = value_barrier(Q);
  int32_t all_below_q = -1;
  for (const uint16_t* end = values + N; values != end; values += 32, words += d) {
    uint32_t word = 0;
#pragma GCC unroll 32
    for (int i = 0; i < 32; ++i) {
      const int shift = i * d % 32;
      if (shift == 0) word = words[i * d / 32];
      uint32_t field = word >> shift;
      if (shift + d > 32) {
        word = words[i * d / 32 + 1];
        field |= word << (32 - shift);
      }
      field &= (1u << d) - 1;
      if (d == 12) all_below_q &= (int32_t)(field - Q);
      values[i] = d == 12 ? subtract_q_once(field) : (field * q + (1u << (d - 1))) >> d;
    }
  }
  return all_below_q < 0;
}

void ringvp_ml_kem_encode(uint32_t* words, const uint16_t* values, unsigned d) {
  if (d == 1) encode(words, values, 1);
  if (d == 4) encode(words, values, 4);
  if (d == 5) encode(words, values, 5);
  if (d == 10) encode(words, values, 10);
  if (d == 11) encode(words, values, 11);
  if (d == 12) encode(words, values, 12);
}

bool ringvp_ml_kem_decode(uint16_t* values, const uint32_t* words, unsigned d) {
  if (d == 1) return decode(values, words, 1);
  if (d == 4) return decode(values, words, 4);
  if (d == 5) return decode(values, words, 5);
  if (d == 10) return decode(values, words, 10);
  if (d == 11) return decode(values, words, 11);
  return decode(values, words, 12);
}
