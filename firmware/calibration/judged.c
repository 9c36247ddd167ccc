// The CPU's weights are judged by these, and never fitted to them. Most are the SDK's schemes or
// the C library.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "calibration/data.h"
#include "schemes/generator.h"
#include "schemes/ml_kem/encoding.h"
#include "schemes/ml_kem/primitives.h"
#include "schemes/sponge.h"

void judge_keccak(void) { ringvp_keccak_f1600((uint64_t*)words); }

void judge_chacha(void) { ringvp_generator_block(output); }

void judge_ntt(void) { ringvp_ml_kem_transform(residues); }

void judge_inverse_ntt(void) { ringvp_ml_kem_inverse(residues, false); }

void judge_pointwise_product(void) {
  ringvp_ml_kem_multiply((uint16_t*)output, residues, residues + N, false);
}

void judge_binomial_noise(void) { ringvp_ml_kem_sample_noise((uint16_t*)output, 2, words); }

void judge_compression(void) { ringvp_ml_kem_encode(output, residues, 10); }

void judge_snprintf(void) {
  for (unsigned i = 0; i < COUNT; ++i)
    snprintf((char*)output, sizeof output, "%d %.8s %x", noise[i], &text[i], residues[i]);
}

static int compare(const void* a, const void* b) {
  return (*(const uint32_t*)a > *(const uint32_t*)b) - (*(const uint32_t*)a < *(const uint32_t*)b);
}

void judge_qsort(void) { qsort(words, 32, sizeof words[0], compare); }

void judge_bsearch(void) {
  for (unsigned i = 0; i < COUNT; ++i)
    sink = bsearch(&sorted[residues[i] % COUNT], sorted, COUNT, sizeof sorted[0], compare) != NULL;
}

void judge_strings(void) {
  for (const char* word = text; word != NULL; word = strchr(word + 1, ' ')) {
    memcpy(output, word, strcspn(word + 1, " "));
    sink = strncmp((const char*)output, text, 16);
  }
}

void judge_crc(void) {
  uint32_t crc = ~0u;
  for (unsigned i = 0; i < COUNT; ++i) {
    crc ^= (uint8_t)text[i];
    for (unsigned bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
  }
  sink = crc;
}

void judge_long_product(void) {
  for (unsigned i = 0; i < 16; ++i) {
    uint64_t carry = 0;
    for (unsigned j = 0; j < 16; ++j, carry >>= 32) {
      carry += (uint64_t)words[100 + i] * words[200 + j] + output[i + j];
      output[i + j] = carry;
    }
  }
}

void judge_euclid(void) {
  for (unsigned i = 0; i < COUNT; ++i) {
    uint32_t a = words[i], b = sorted[COUNT - 1 - i];
    while (b != 0) {
      const uint32_t rest = a % b;
      a = b;
      b = rest;
    }
    sink = a;
  }
}

void judge_matrix_product(void) {
  for (unsigned row = 0; row < 16; ++row) {
    for (unsigned column = 0; column < 16; ++column) {
      int32_t sum = 0;
      for (unsigned k = 0; k < 16; ++k) sum += residues[16 * row + k] * noise[16 * k + column];
      output[16 * row + column] = sum;
    }
  }
}

void judge_histogram(void) {
  for (unsigned i = 0; i < COUNT; ++i) ++output[residues[i] / 16];
}

void judge_square_roots(void) {
  for (unsigned i = 0; i < COUNT; ++i) output[i] = (uint32_t)sqrt(words[i]);
}

void judge_rc4(void) {
  uint8_t* state = (uint8_t*)words;
  uint8_t j = 0;
  for (unsigned i = 0; i < COUNT; ++i) {
    const uint8_t first = state[i % 256];
    j += first;
    const uint8_t second = state[i % 256] = state[j];
    state[j] = first;
    text[i] ^= (char)state[(uint8_t)(first + second)];
  }
}
