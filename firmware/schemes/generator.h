// The generator behind ringvp_random, as the samplers use it.
#pragma once

#include <stdint.h>

#include "schemes/secrets.h"

enum { GENERATOR_KEY_WORDS = 8, GENERATOR_BLOCK_WORDS = 16 };

// Restarts the generator under a key. Until then it has the configuration block's.
void ringvp_generator_rekey(const uint32_t key[GENERATOR_KEY_WORDS]);

// Selects one of the key's independent streams.
void ringvp_generator_select(uint32_t stream);

void ringvp_generator_block(uint32_t block[GENERATOR_BLOCK_WORDS]);

// Hands out the generator's blocks by the word or by the bit, as secrets. Set `block` to room for
// one.
struct random_pool {
  uint32_t* block;
  unsigned words_left;
  uint32_t bits;
  unsigned bits_left;
};

static inline uint32_t random_word(struct random_pool* pool) {
  if (pool->words_left == 0) {
    ringvp_generator_block(pool->block);
    ringvp_secret(pool->block, 4 * GENERATOR_BLOCK_WORDS);
    pool->words_left = GENERATOR_BLOCK_WORDS;
  }
  return pool->block[--pool->words_left];
}

// `count` is below 32.
static inline uint32_t random_bits(struct random_pool* pool, unsigned count) {
  if (pool->bits_left < count) {
    pool->bits = random_word(pool);
    pool->bits_left = 32;
  }
  const uint32_t value = pool->bits & ((1u << count) - 1);
  pool->bits >>= count;
  pool->bits_left -= count;
  return value;
}

static inline int32_t with_random_sign(uint32_t magnitude, struct random_pool* pool) {
  return negated_by(mask_of_bit(random_bits(pool, 1)), (int32_t)magnitude);
}
