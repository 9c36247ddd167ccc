#include "schemes/lwe/message.h"

#include <ringvp/design.h>

#include "schemes/lwe/modular.h"

static inline int32_t encoded(uint32_t byte, int bit, int32_t q) {
  return (int32_t)mask_if_negative((int32_t)(byte << (31 - bit))) & q >> 1;
}

void ringvp_encode_message(const uint8_t* message, uint16_t* values, size_t count) {
  const int32_t q = (int32_t)ringvp_design()->q;
  for (const uint16_t* end = values + count; values != end; values += 8) {
    const uint32_t byte = *message++;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) values[i] = encoded(byte, i, q);
  }
}

void ringvp_add_message(uint16_t* values, const uint8_t* message, size_t count) {
  const int32_t q = (int32_t)ringvp_design()->q;
  for (const uint16_t* end = values + count; values != end; values += 8) {
    const uint32_t byte = *message++;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) values[i] = add_mod(values[i], encoded(byte, i, q), q);
  }
}

void ringvp_decode_message(const uint16_t* values, uint8_t* message, size_t count) {
  const struct ringvp_design* design = ringvp_design();
  const int32_t q = (int32_t)design->q;
  const int32_t n = (int32_t)design->n;
  // Binary noise has a mean. In the ring it grows by one with each position.
  int32_t mean = 0;
  int32_t slope = 0;
  if (design->noise == RINGVP_NOISE_BINARY) {
    slope = design->scheme == RINGVP_SCHEME_RING_LWE;
    mean = slope ? -((n - 3) / 2) : n / 2;
  }
  int32_t shift = reduce(q / 4 - mean, modulus_of(q));
  for (const uint16_t* end = values + count; values != end; values += 8) {
    uint32_t byte = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
      byte |= (uint32_t)(q / 4 * 2 - 1 - add_mod(values[i], shift, q)) >> 31 << i;
      shift = add_q_if_negative(shift - slope, q);
    }
    *message++ = byte;
  }
}
