// The halves of a product, from which the schemes build their reductions.
#pragma once

#include <stdint.h>

static inline int32_t high_product(int32_t a, int32_t b) { return (int32_t)((int64_t)a * b >> 32); }

static inline int32_t low_product(int32_t a, int32_t b) {
  return (int32_t)((uint32_t)a * (uint32_t)b);
}
