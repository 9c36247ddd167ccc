// ML-DSA's four samplers. Their branches show which candidates were rejected, and nothing of those
// that were kept. The challenge, which is a hash, counts as public.
#include <string.h>

#include "schemes/ml_dsa/modular.h"
#include "schemes/ml_dsa/polynomial.h"
#include "schemes/sponge.h"

static void start_stream(enum rate rate, const uint32_t* seed, unsigned words, uint16_t index) {
  ringvp_sponge_start(rate);
  ringvp_sponge_absorb(seed, words);
  ringvp_sponge_finish(index | SHAKE_SUFFIX << 16);
}

static inline void add_product(struct compact* sum, unsigned i, int32_t a, int32_t b) {
  const int32_t total = compact_get(sum, i) + montgomery_product(a, b);
  compact_set(sum, i, total - (total >> 23) * hidden(Q));
}

void ringvp_ml_dsa_add_matrix_product(struct compact* sum, const uint32_t rho[SEED_WORDS],
                                      unsigned row, unsigned column, const int32_t factor[N]) {
  enum { MASK = (1 << 23) - 1 };
  start_stream(SHAKE128, rho, SEED_WORDS, column | row << 8);
  for (unsigned filled = 0;; ringvp_sponge_advance()) {
    const volatile uint32_t* words = ringvp_sponge_block();
    for (const volatile uint32_t* end = words + SHAKE128; words != end; words += 3) {
      const uint32_t a = words[0], b = words[1], c = words[2];
      const uint32_t candidates[] = {a, a >> 24 | b << 8, b >> 16 | c << 16, c >> 8};
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        const int32_t candidate = (int32_t)(candidates[i] & MASK);
        if (__builtin_expect(candidate >= Q, false)) continue;
        add_product(sum, filled, candidate, factor[filled]);
        if (++filled == N) return;
      }
    }
  }
}

void ringvp_ml_dsa_sample_secret(int32_t fields[N], const uint32_t seed[HASH_WORDS],
                                 unsigned index) {
  const bool is_narrow = ringvp_ml_dsa_parameters()->eta == 2;
  const uint32_t limit = is_narrow ? 15 : 9;
  // For eta = 2 the field is the candidate modulo 5, and 13 / 64 is close enough to a fifth.
  const uint32_t fifth = is_narrow ? 13 : 0;
  start_stream(SHAKE256, seed, HASH_WORDS, index);
  for (const int32_t* end = fields + N;; ringvp_sponge_advance()) {
    const volatile uint32_t* words = ringvp_sponge_block();
    for (unsigned i = 0; i < SHAKE256; ++i) {
      uint32_t word = words[i];
      for (int left = 8; left > 0; --left, word >>= 4) {
        const uint32_t candidate = word & 15;
        if (ringvp_public_value(candidate >= limit)) continue;
        *fields++ = (int32_t)(candidate - (candidate * fifth >> 6) * 5);
        if (fields == end) return;
      }
    }
  }
}

void ringvp_ml_dsa_sample_mask(int32_t y[N], const uint32_t seed[HASH_WORDS], unsigned index,
                               int32_t scratch[N]) {
  const struct ml_dsa_parameters* p = ringvp_ml_dsa_parameters();
  start_stream(SHAKE256, seed, HASH_WORDS, index);
  ringvp_sponge_squeeze((uint32_t*)scratch, packed_words(p->z_bits));
  ringvp_ml_dsa_unpack(y, (const uint32_t*)scratch, p->z_bits, p->gamma1);
}

void ringvp_ml_dsa_sample_challenge(int32_t c[N], const uint32_t* commitment_hash) {
  const struct ml_dsa_parameters* p = ringvp_ml_dsa_parameters();
  ringvp_sponge_start(SHAKE256);
  ringvp_sponge_absorb(commitment_hash, p->challenge_bytes / 4);
  ringvp_sponge_finish(SHAKE_SUFFIX);
  memset(c, 0, N * sizeof *c);
  const volatile uint32_t* words = ringvp_sponge_block();
  uint64_t signs = words[0] | (uint64_t)words[1] << 32;
  for (unsigned i = N - p->tau, byte = sizeof signs; i < N; ++byte) {
    if (byte == 4 * SHAKE256) {
      ringvp_sponge_advance();
      words = ringvp_sponge_block();
      byte = 0;
    }
    const unsigned place = words[byte / 4] >> 8 * (byte % 4) & 0xff;
    if (place > i) continue;
    c[i++] = c[place];
    c[place] = 1 - 2 * (int32_t)(signs & 1);
    signs >>= 1;
  }
}
