// Rejection sampling from a uniform proposal.
//
// One 32-bit number makes a trial: times the number of proposals, its whole part is the proposal
// and its fraction the height. So each probability is right to 2^-32. Random bits cost more than
// all the rest, and the number's low half is drawn only if it could change the outcome.
#include <math.h>
#include <stdbool.h>

#include <ringvp/random.h>

#include "schemes/generator.h"
#include "schemes/lwe/noise.h"

enum { MAX_MAGNITUDE = 127 };

static uint32_t heights[2 * MAX_MAGNITUDE + 1];  // 2^32 exp(-x^2 / 2 sigma^2), from the lowest x
static uint32_t proposals;

void ringvp_rejection_init(uint32_t sigma, uint32_t largest) {
  // The ratios from each height to the next are a geometric series.
  double ratio = exp(-0x1p47 / ((double)sigma * sigma));
  const double step = ratio * ratio;
  double height = UINT32_MAX;
  for (uint32_t x = 0; x <= largest; ++x) {
    heights[largest - x] = heights[largest + x] = (uint32_t)height;
    height *= ratio;
    ratio *= step;
  }
  proposals = 2 * largest + 1;
}

size_t ringvp_rejection_fill(int16_t* samples, size_t count) {
  uint32_t block[GENERATOR_BLOCK_WORDS];
  const uint16_t* const first = (const uint16_t*)block;
  const uint16_t* const end = first + 2 * GENERATOR_BLOCK_WORDS;
  const int16_t* const full = samples + count;
  const uint32_t range = proposals;
  const uint32_t doubt = range << 16;  // the most that a low half can add to the fraction
  for (size_t trials = 0; samples != full; trials += end - first) {
    ringvp_generator_block(block);
    ringvp_secret(block, sizeof block);
    for (const uint16_t* next = first; next != end; ++next) {
      const uint32_t scaled = *next * range;
      uint32_t proposal = scaled >> 16;
      const uint32_t fraction = scaled << 16;
      const uint32_t highest = fraction + doubt;
      const bool may_carry = highest < fraction;
      if (fraction >= heights[proposal] && !may_carry) continue;
      if (highest > heights[proposal] || may_carry) {
        uint16_t low = 0;
        ringvp_random(&low, sizeof low);
        const uint64_t exact = ((uint64_t)scaled << 16) + low * range;
        proposal = exact >> 32;
        if ((uint32_t)exact >= heights[proposal]) continue;
      }
      *samples++ = (int16_t)(proposal - range / 2);
      if (samples == full) return trials + (next + 1 - first);
    }
  }
  return 0;
}
