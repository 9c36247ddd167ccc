// ML-DSA's polynomials and hints as strings of bits.
#include <string.h>

#include "schemes/ml_dsa/polynomial.h"

void ringvp_ml_dsa_pack(uint32_t* words, const int32_t fields[N], unsigned bits) {
  uint32_t word = 0;
  unsigned used = 0;
#pragma GCC unroll 4
  for (unsigned i = 0; i < N; ++i) {
    const uint32_t field = (uint32_t)fields[i];
    word |= field << used;
    used += bits;
    if (used < 32) continue;
    *words++ = word;
    used -= 32;
    word = field >> (bits - used);
  }
}

void ringvp_ml_dsa_unpack(int32_t x[N], const uint32_t* words, unsigned bits, int32_t top) {
  const uint32_t mask = (1u << bits) - 1;
  uint32_t word = 0;
  unsigned left = 0;
#pragma GCC unroll 4
  for (unsigned i = 0; i < N; ++i) {
    uint32_t field = word;
    if (left < bits) {
      const uint32_t next = *words++;
      field |= next << left;
      word = next >> (bits - left);
      left += 32;
    } else {
      word >>= bits;
    }
    left -= bits;
    x[i] = top - (int32_t)(field & mask);
  }
}

// The hints' places come first, and then for each row how many of them end with it.
void ringvp_ml_dsa_pack_hints(uint8_t* bytes, const uint32_t* bits) {
  const struct ml_dsa_parameters* p = ringvp_ml_dsa_parameters();
  memset(bytes, 0, p->omega);
  for (unsigned row = 0, count = 0; row < p->k; ++row) {
    for (unsigned first = 0; first < N; first += 32) {
      for (uint32_t word = *bits++, place = first; word != 0; word >>= 1, ++place) {
        if (word & 1) bytes[count++] = place;
      }
    }
    bytes[p->omega + row] = count;
  }
}

bool ringvp_ml_dsa_hints_are_well_formed(const uint8_t* bytes) {
  const struct ml_dsa_parameters* p = ringvp_ml_dsa_parameters();
  unsigned first = 0;
  for (unsigned row = 0; row < p->k; ++row) {
    const unsigned end = bytes[p->omega + row];
    if (end < first || end > p->omega) return false;
    for (unsigned i = first + 1; i < end; ++i) {
      if (bytes[i - 1] >= bytes[i]) return false;
    }
    first = end;
  }
  for (unsigned i = first; i < p->omega; ++i) {
    if (bytes[i] != 0) return false;
  }
  return true;
}
