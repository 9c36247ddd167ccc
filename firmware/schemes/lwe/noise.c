#include "schemes/lwe/noise.h"

#include <ringvp/design.h>

#include "schemes/generator.h"
#include "schemes/lwe/modular.h"

enum { TABLE_SIZE = 128 };

// The cdt and table samplers use this. Entry i is 2^32 times the probability of a magnitude above
// i, and padding makes a multiple of 4.
static uint32_t table[TABLE_SIZE];
static uint32_t largest;  // magnitude, before magnitude_bits applies

// ceil(2 sigma sqrt(2 pi)). The factor is 2^29 times 2 sqrt(2 pi).
static uint32_t tail_cut(uint32_t sigma) {
  return (uint32_t)(((uint64_t)sigma * 2691471616u + ((1ull << 53) - 1)) >> 53);
}

void ringvp_noise_init(void) {
  const struct ringvp_design* design = ringvp_design();
  switch (design->noise) {
    case RINGVP_NOISE_CDT:
    case RINGVP_NOISE_TABLE:
      for (largest = 0; largest < TABLE_SIZE; ++largest) {
        table[largest] = RINGVP_CONFIG->noise_table[largest];
        if (table[largest] == 0) break;
      }
      break;
    case RINGVP_NOISE_BINOMIAL:
      largest = design->binomial_k;
      break;
    case RINGVP_NOISE_BINARY:
      largest = 1;
      break;
    case RINGVP_NOISE_REJECTION:
      largest = tail_cut(design->sigma);
      ringvp_rejection_init(design->sigma, largest);
      break;
    case RINGVP_NOISE_DEVROYE:
      largest = tail_cut(design->sigma);
      ringvp_devroye_init(design->sigma, largest);
      break;
  }
}

static uint32_t magnitude_mask(void) { return (1u << ringvp_design()->magnitude_bits) - 1; }

uint32_t ringvp_noise_bound(void) {
  const uint32_t mask = magnitude_mask();
  const uint32_t bound = largest < mask ? largest : mask;
  return bound > 0 ? bound : 1;
}

static inline uint32_t count_ones(uint32_t word) {
  word -= word >> 1 & 0x55555555;
  word = (word & 0x33333333) + (word >> 2 & 0x33333333);
  return ((word + (word >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

// Reads the whole table, so that neither time nor addresses give the sample away.
static inline int32_t sample_table(struct random_pool* pool) {
  const uint32_t word = random_word(pool);
  uint32_t magnitude = 0;
  for (const uint32_t* tail = table; tail < table + largest; tail += 4) {
    magnitude += (word < tail[0]) + (word < tail[1]) + (word < tail[2]) + (word < tail[3]);
  }
  return with_random_sign(magnitude, pool);
}

// The ones among 2k coins, less k, are distributed as the difference of two counts of k.
static inline int32_t sample_binomial(struct random_pool* pool) {
  uint32_t coins = 2 * largest;
  uint32_t ones = 0;
  for (; coins >= 32; coins -= 32) ones += count_ones(random_word(pool));
  return (int32_t)(ones + count_ones(random_bits(pool, coins)) - largest);
}

// Keeps the sign and the magnitude's low bits, which design checks hold below q.
static inline uint16_t residue_of(int32_t sample, uint32_t mask, int32_t q) {
  const uint32_t sign = mask_if_negative(sample);
  const int32_t magnitude = negated_by(sign, sample) & (int32_t)mask;
  return add_q_if_negative(negated_by(sign, magnitude), q);
}

// Finishes the signed samples of a sampler that rejects, and passes its trials on.
static size_t to_residues(uint16_t* values, size_t count, size_t trials) {
  const int32_t q = (int32_t)ringvp_design()->q;
  const uint32_t mask = magnitude_mask();
  for (size_t i = 0; i < count; ++i) values[i] = residue_of((int16_t)values[i], mask, q);
  return trials;
}

size_t ringvp_noise_fill(uint16_t* values, size_t count) {
  const int32_t q = (int32_t)ringvp_design()->q;
  const uint32_t mask = magnitude_mask();
  uint32_t block[GENERATOR_BLOCK_WORDS];
  struct random_pool pool = {.block = block};
  uint16_t* const end = values + count;
  switch (ringvp_design()->noise) {
    case RINGVP_NOISE_CDT:
    case RINGVP_NOISE_TABLE:
      while (values != end) *values++ = residue_of(sample_table(&pool), mask, q);
      break;
    case RINGVP_NOISE_BINOMIAL:
      while (values != end) *values++ = residue_of(sample_binomial(&pool), mask, q);
      break;
    case RINGVP_NOISE_BINARY:
      while (values != end) *values++ = random_bits(&pool, 1);
      break;
    case RINGVP_NOISE_REJECTION:
      return to_residues(values, count, ringvp_rejection_fill((int16_t*)values, count));
    case RINGVP_NOISE_DEVROYE:
      return to_residues(values, count, ringvp_devroye_fill((int16_t*)values, count));
  }
  return count;
}

void ringvp_uniform_fill(uint16_t* values, size_t count) {
  const uint32_t q = ringvp_design()->q;
  const uint32_t mask = UINT32_MAX >> __builtin_clz(q - 1);
  uint16_t* const end = values + count;
  while (values != end) {
    uint32_t block[GENERATOR_BLOCK_WORDS];
    ringvp_generator_block(block);
    for (unsigned i = 0; i < GENERATOR_BLOCK_WORDS && values != end; ++i) {
      const uint32_t low = block[i] & mask;
      const uint32_t high = block[i] >> 16 & mask;
      if (low < q) *values++ = low;
      if (high < q && values != end) *values++ = high;
    }
  }
}

const uint32_t* ringvp_noise_seed;

void ringvp_public_fill(uint16_t* values, size_t count) {
  ringvp_uniform_fill(values, count);
  if (ringvp_noise_seed) ringvp_generator_rekey(ringvp_noise_seed);
}
