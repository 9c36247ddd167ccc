// Lindner and Peikert's LWE-Matrix, with matrices stored by rows of n values:
//
//   keygen   P = R1 - R2 A                        A has n rows; P, R1 and R2 one for each bit
//   encrypt  c1 = A e1 + e2    c2 = P e1 + e3 + floor(q/2) m
//   decrypt  m = decode(R2 c1 + c2)
#include <string.h>

#include <ringvp/design.h>

#include "schemes/lwe/message.h"
#include "schemes/lwe/modular.h"
#include "schemes/lwe/noise.h"
#include "schemes/lwe/partition.h"

enum { ROWS = 8 };  // summed side by side, in registers

// result += sign * matrix * vector. No centred value of the vector exceeds `bound` in magnitude.
static void multiply_add(uint16_t* result, const uint16_t* matrix, uint32_t rows,
                         const uint16_t* vector, int32_t sign, uint32_t bound) {
  const uint32_t n = ringvp_design()->n;
  const struct modulus modulus = modulus_of(ringvp_design()->q);
  const uint32_t terms = terms_that_fit(modulus.q - 1, bound, modulus.q);
  const uint32_t run = terms < n ? terms : n;
  int16_t centred[MAX_N];
  for (uint32_t j = 0; j < n; ++j) centred[j] = sign * centre(vector[j], modulus.q);

  for (; rows > 0; rows -= ROWS, result += ROWS, matrix += ROWS * n) {
    int32_t sums[ROWS];
#pragma GCC unroll 8
    for (int i = 0; i < ROWS; ++i) sums[i] = result[i];
    for (uint32_t j = 0; j < n;) {
      const uint32_t end = j + run < n ? j + run : n;
      for (; j + 8 <= end; j += 8) {
#pragma GCC unroll 8
        for (int i = 0; i < ROWS; ++i) {
          const uint16_t* row = matrix + i * n + j;
          __asm__("" : "+r"(row));  // One pointer, not one for each row: registers are scarce.
#pragma GCC unroll 8
          for (int k = 0; k < 8; ++k) sums[i] += row[k] * centred[j + k];
        }
      }
      for (; j < end; ++j) {
#pragma GCC unroll 8
        for (int i = 0; i < ROWS; ++i) sums[i] += matrix[i * n + j] * centred[j];
      }
#pragma GCC unroll 8
      for (int i = 0; i < ROWS; ++i) sums[i] = reduce(sums[i], modulus);
    }
#pragma GCC unroll 8
    for (int i = 0; i < ROWS; ++i) result[i] = sums[i];
  }
}

static void transpose(uint16_t* matrix, uint32_t n) {
  for (uint32_t i = 0; i < n; ++i) {
    for (uint32_t j = 0; j < i; ++j) {
      const uint16_t value = matrix[i * n + j];
      matrix[i * n + j] = matrix[j * n + i];
      matrix[j * n + i] = value;
    }
  }
}

static enum ringvp_result keygen(uint16_t* public_key, uint16_t* secret_key) {
  const uint32_t n = ringvp_design()->n;
  uint16_t* p = public_key + n * n;
  // A is drawn transposed, so that this product too runs along rows.
  ringvp_public_fill(public_key, n * n);
  ringvp_noise_fill(secret_key, MATRIX_MESSAGE_BITS * n);
  ringvp_noise_fill(p, MATRIX_MESSAGE_BITS * n);
  for (uint32_t bit = 0; bit < MATRIX_MESSAGE_BITS; ++bit) {
    multiply_add(p + bit * n, public_key, n, secret_key + bit * n, -1, ringvp_noise_bound());
  }
  transpose(public_key, n);
  return RINGVP_OK;
}

static enum ringvp_result encrypt(const uint16_t* public_key, const uint8_t* message,
                                  uint16_t* ciphertext) {
  const uint32_t n = ringvp_design()->n;
  uint16_t e1[MAX_N];
  ringvp_noise_fill(e1, n);
  ringvp_noise_fill(ciphertext, n + MATRIX_MESSAGE_BITS);
  ringvp_add_message(ciphertext + n, message, MATRIX_MESSAGE_BITS);
  multiply_add(ciphertext, public_key, n + MATRIX_MESSAGE_BITS, e1, 1, ringvp_noise_bound());
  return RINGVP_OK;
}

static enum ringvp_result decrypt(uint16_t* secret_key, const uint16_t* ciphertext,
                                  uint8_t* message) {
  uint16_t noisy[MATRIX_MESSAGE_BITS];
  memcpy(noisy, ciphertext + ringvp_design()->n, sizeof noisy);
  multiply_add(noisy, secret_key, MATRIX_MESSAGE_BITS, ciphertext, 1, ringvp_design()->q / 2);
  ringvp_decode_message(noisy, message, MATRIX_MESSAGE_BITS);
  return RINGVP_OK;
}

const struct lwe_partition ringvp_lwe_matrix = {keygen, encrypt, decrypt};
