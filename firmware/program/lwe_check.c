// Checks a run by arithmetic that took no part in it.
#include <stdlib.h>
#include <string.h>

#include <ringvp/design.h>
#include <ringvp/lwe.h>

#include "program/lwe_operands.h"
#include "program/verb.h"
#include "schemes/lwe/bch.h"
#include "schemes/lwe/message.h"
#include "schemes/lwe/modular.h"
#include "schemes/lwe/noise.h"
#include "schemes/lwe/partition.h"
#include "schemes/lwe/ring.h"

static void check_small(const uint16_t* values, size_t count, const char* name) {
  const int32_t bound = (int32_t)ringvp_noise_bound();
  const int32_t q = (int32_t)ringvp_design()->q;
  for (size_t i = 0; i < count; ++i) {
    if (values[i] >= q || abs(centre(values[i], q)) > bound) {
      fail(
          "keygen disagrees with the firmware's arithmetic: coefficient %zu of %s is %u, which "
          "the sampler cannot give",
          i, name, values[i]);
    }
  }
}

static uint16_t dot_product(const uint16_t* a, size_t stride, const uint16_t* b, uint32_t sum) {
  const struct ringvp_design* design = ringvp_design();
  for (uint32_t j = 0; j < design->n; ++j) sum = (sum + (uint32_t)a[j * stride] * b[j]) % design->q;
  return sum;
}

// Recovers r1 from the keys, and the noisy message from the ciphertext.
static void recompute_ring(uint16_t* r1, uint16_t* noisy) {
  const size_t n = ringvp_design()->n;
  const uint16_t* a = lwe.public_key.data;
  const uint16_t* c1 = lwe.ciphertext.data;
  const bool in_software = ringvp_design()->partition == RINGVP_PARTITION_SOFTWARE;
  const struct ring_multiplier* ring = in_software ? &ringvp_schoolbook : ringvp_ring_multiplier();
  ring->prepare(lwe.secret.data, ringvp_noise_bound());
  ring->multiply_add(r1, a, a + n);
  ring->multiply_add(noisy, c1, c1 + n);
}

// For LWE-Matrix only R1's last row is checked: all of it would take as long as keygen.
static void recompute_matrix(uint16_t* r1, uint16_t* noisy) {
  const size_t n = ringvp_design()->n;
  const uint16_t* a = lwe.public_key.data;
  const uint16_t* r2 = lwe.secret.data;
  const uint16_t* c1 = lwe.ciphertext.data;
  const size_t last = (MATRIX_MESSAGE_BITS - 1) * n;
  for (size_t i = 0; i < n; ++i) r1[i] = dot_product(a + i, n, r2 + last, a[n * n + last + i]);
  for (size_t i = 0; i < MATRIX_MESSAGE_BITS; ++i) {
    noisy[i] = dot_product(r2 + i * n, 1, c1, c1[n + i]);
  }
}

void check_lwe(void) {
  uint16_t r1[MAX_N], noisy[MAX_N];
  ringvp_lwe_export_secret(lwe.secret_key, lwe.secret.data);
  check_small(lwe.secret.data, lwe.secret.bytes / 2, "r2");
  if (ringvp_design()->scheme == RINGVP_SCHEME_MATRIX_LWE) {
    recompute_matrix(r1, noisy);
  } else {
    recompute_ring(r1, noisy);
  }
  check_small(r1, ringvp_design()->n, "p + a r2");

  uint8_t expected[MAX_N / 8];
  const bool is_coded = ringvp_design()->corrects != 0;
  ringvp_decode_message(noisy, expected, is_coded ? ringvp_design()->n : 8 * lwe.message.bytes);
  if (is_coded) ringvp_bch_decode(expected, expected);
  if (memcmp(expected, lwe.decrypted.data, lwe.message.bytes) != 0) {
    fail("decrypt disagrees with the firmware's arithmetic");
  }
}
