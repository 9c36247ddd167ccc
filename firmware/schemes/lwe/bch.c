// The decoder works on 32 elements of the field at once, with a word for each of their bits. So it
// multiplies secrets without a table.
#include "schemes/lwe/bch.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "schemes/secrets.h"

enum { MAX_DEGREE = 10, MAX_CORRECTS = 31, MAX_PARITY_BITS = MAX_DEGREE * MAX_CORRECTS };
enum { MAX_PARITY_WORDS = (MAX_PARITY_BITS + 31) / 32 };

// Element i has bit i of each plane. A smaller field leaves the first planes at 0.
struct elements {
  uint32_t planes[MAX_DEGREE];
};

static struct {
  unsigned length, corrects, message_bytes, parity_bits, parity_words;
  unsigned order;            // Alpha has so many powers, which with 0 are the field.
  unsigned lowest;           // of the planes in use
  struct elements overflow;  // Each is the first power of alpha that has no plane of its own.
  uint32_t generator[MAX_PARITY_WORDS];  // without its leading 1, and the highest coefficient first
  uint16_t* powers;                      // of alpha
  struct elements* locators;             // for each bit of the message, alpha to that bit's degree
} code;

static unsigned degree_for(unsigned length) { return 32 - __builtin_clz(length - 1); }

// The generator's roots are the first 2t powers of alpha, and the squares of its roots.
static bool is_root(unsigned power, unsigned order, unsigned corrects) {
  unsigned conjugate = power;
  do {
    if ((conjugate == 0 ? order : conjugate) <= 2 * corrects) return true;
    conjugate = 2 * conjugate >= order ? 2 * conjugate - order : 2 * conjugate;
  } while (conjugate != power);
  return false;
}

size_t ringvp_bch_message_bytes(unsigned length, unsigned corrects) {
  const unsigned order = (1u << degree_for(length)) - 1;
  unsigned room = length < order ? length : order;
  for (unsigned power = 0; power < order && room > 0; ++power)
    room -= is_root(power, order, corrects);
  return room / 8;
}

static unsigned add_powers(unsigned a, unsigned b) {
  return a + b >= code.order ? a + b - code.order : a + b;
}

// The time depends on the element, which must be public.
static unsigned times_power(unsigned element, unsigned power) {
  unsigned product = 0;
  for (; element != 0; element >>= 1, power = add_powers(power, 1)) {
    if (element & 1) product ^= code.powers[power];
  }
  return product;
}

static void make_generator(void) {
  uint16_t product[MAX_PARITY_BITS + 1] = {1};
  code.parity_bits = 0;
  for (unsigned power = 0; power < code.order; ++power) {
    if (!is_root(power, code.order, code.corrects)) continue;
    for (unsigned i = ++code.parity_bits; i > 0; --i)
      product[i] ^= times_power(product[i - 1], power);
  }
  code.parity_words = (code.parity_bits + 31) / 32;
  memset(code.generator, 0, sizeof code.generator);
  for (unsigned i = 0; i < code.parity_bits; ++i)
    code.generator[i / 32] |= (uint32_t)product[i + 1] << i % 32;
}

static void insert(struct elements* elements, unsigned index, unsigned element) {
  for (unsigned i = code.lowest; i < MAX_DEGREE; ++i, element >>= 1)
    elements->planes[i] |= (element & 1) << index;
}

enum ringvp_result ringvp_bch_init(unsigned length, unsigned corrects) {
  // These are primitive polynomials, by their degree.
  static const uint16_t moduli[] = {[4] = 0x13, 0x25, 0x43, 0x89, 0x11d, 0x211, 0x409};
  code.length = length;
  code.corrects = corrects;
  const unsigned degree = degree_for(length);
  code.order = (1u << degree) - 1;
  code.lowest = MAX_DEGREE - degree;
  for (unsigned i = 0; i < MAX_DEGREE; ++i)
    code.overflow.planes[i] = -(moduli[degree] << code.lowest >> i & 1);
  code.message_bytes = ringvp_bch_message_bytes(length, corrects);

  const unsigned groups = (code.message_bytes + 3) / 4;
  free(code.locators);
  code.locators = calloc(1, groups * sizeof *code.locators + code.order * sizeof *code.powers);
  if (!code.locators) return RINGVP_NO_MEMORY;
  code.powers = (uint16_t*)(code.locators + groups);
  for (unsigned i = 0, power = 1; i < code.order; ++i) {
    code.powers[i] = power;
    power <<= 1;
    if (power > code.order) power ^= moduli[degree];
  }
  make_generator();
  const unsigned bits = 8 * code.message_bytes;
  for (unsigned i = 0; i < bits; ++i)
    insert(&code.locators[i / 32], i % 32, code.powers[bits + code.parity_bits - 1 - i]);
  return RINGVP_OK;
}

// The parity bits are the remainder by the generator, as a CRC is. A word of zeros follows them.
static void find_parity(const uint8_t* message, uint32_t parity[MAX_PARITY_WORDS + 1]) {
  memset(parity, 0, 4 * (code.parity_words + 1));
  for (unsigned byte = 0; byte < code.message_bytes; ++byte) {
    parity[0] ^= message[byte];
    for (unsigned bit = 0; bit < 8; ++bit) {
      const uint32_t overflow = mask_of_bit(parity[0] & 1);
      for (unsigned i = 0; i < code.parity_words; ++i)
        parity[i] = (parity[i] >> 1 | parity[i + 1] << 31) ^ (code.generator[i] & overflow);
    }
  }
}

void ringvp_bch_encode(const uint8_t* message, uint8_t* codeword) {
  uint32_t parity[MAX_PARITY_WORDS + 1];
  find_parity(message, parity);
  memset(codeword, 0, code.length / 8);
  memcpy(codeword, message, code.message_bytes);
  memcpy(codeword + code.message_bytes, parity, (code.parity_bits + 7) / 8);
}

// Syndrome j is the received word at alpha^j, which is its remainder there.
static unsigned syndrome(const uint32_t* remainder, unsigned j) {
  unsigned sum = 0;
  for (unsigned i = code.parity_bits, power = 0; i-- > 0; power = add_powers(power, j))
    sum ^= code.powers[power] & mask_of_bit(remainder[i / 32] >> i % 32 & 1);
  return sum;
}

// product = alpha product + plane b, where `plane` has a bit for each element.
static inline __attribute__((always_inline)) void horner_step(uint32_t* product, uint32_t plane,
                                                              const struct elements* b) {
  const uint32_t overflow = product[MAX_DEGREE - 1];
  uint32_t below = 0;
#pragma GCC unroll 10
  for (int j = 0; j < MAX_DEGREE; ++j) {
    const uint32_t next = below ^ (overflow & code.overflow.planes[j]) ^ (plane & b->planes[j]);
    below = product[j];
    product[j] = next;
  }
}

// sum += a b, element by element. Unrolled, the product stays in registers.
static void multiply_add(struct elements* sum, const struct elements* a, const struct elements* b) {
  uint32_t product[MAX_DEGREE] = {0};
  const uint32_t* plane = a->planes + MAX_DEGREE;
  do {
    horner_step(product, *--plane, b);
  } while (plane != a->planes + code.lowest);
#pragma GCC unroll 10
  for (int j = 0; j < MAX_DEGREE; ++j) sum->planes[j] ^= product[j];
}

// Gives all ones if an odd number of the bits is set.
static uint32_t mask_if_odd(uint32_t bits) {
#pragma GCC unroll 5
  for (unsigned half = 16; half > 0; half /= 2) bits ^= bits << half;
  return mask_if_negative((int32_t)bits);
}

// Berlekamp and Massey's algorithm without inversions, and without the even steps, which change
// nothing in a binary code. Element i is the coefficient of x^i.
static void find_locator(const uint32_t* remainder, struct elements* locator) {
  struct elements syndromes = {0}, correction = {0}, scale = {0};
  *locator = (struct elements){0};
  insert(locator, 0, 1);
  insert(&correction, 1, 1);
  scale.planes[code.lowest] = UINT32_MAX;
  uint32_t length = 0;
  for (unsigned step = 0; step < code.corrects; ++step) {
    if (step > 0) insert(&syndromes, 1, syndrome(remainder, 2 * step));
    insert(&syndromes, 0, syndrome(remainder, 2 * step + 1));
    struct elements discrepancy = {0}, next = {0};
    multiply_add(&discrepancy, locator, &syndromes);
    uint32_t grows = 0;
    for (unsigned i = code.lowest; i < MAX_DEGREE; ++i)
      grows |= discrepancy.planes[i] = mask_if_odd(discrepancy.planes[i]);
    grows = value_barrier(grows & ~mask_if_negative((int32_t)(step - length)));
    multiply_add(&next, &scale, locator);
    multiply_add(&next, &discrepancy, &correction);

    length = select_by(grows, 2 * step + 1 - length, length);
    for (unsigned i = code.lowest; i < MAX_DEGREE; ++i) {
      correction.planes[i] = select_by(grows, locator->planes[i], correction.planes[i]) << 2;
      scale.planes[i] = select_by(grows, discrepancy.planes[i], scale.planes[i]);
      syndromes.planes[i] <<= 2;
    }
    *locator = next;
  }
}

// Chien's search: a bit is wrong if its power of alpha is a root of the locator, reversed.
static uint32_t wrong_bits(const struct elements* locator, const struct elements* powers) {
  struct elements value = {0};
  for (unsigned j = 0; j <= code.corrects; ++j) {
    struct elements next;
#pragma GCC unroll 10
    for (unsigned i = 0; i < MAX_DEGREE; ++i)
      next.planes[i] = mask_of_bit(locator->planes[i] >> j & 1);
    if (j > 0) multiply_add(&next, &value, powers);
    value = next;
  }
  uint32_t any = 0;
  for (unsigned i = code.lowest; i < MAX_DEGREE; ++i) any |= value.planes[i];
  return ~any;
}

void ringvp_bch_decode(const uint8_t* codeword, uint8_t* message) {
  uint32_t remainder[MAX_PARITY_WORDS + 1];
  find_parity(codeword, remainder);
  for (unsigned i = 0; 8 * i < code.parity_bits; ++i)
    remainder[i / 4] ^= (uint32_t)codeword[code.message_bytes + i] << i % 4 * 8;
  struct elements locator;
  find_locator(remainder, &locator);
  uint32_t wrong = 0;
  for (unsigned i = 0; i < code.message_bytes; ++i, wrong >>= 8) {
    if (i % 4 == 0) wrong = wrong_bits(&locator, &code.locators[i / 4]);
    message[i] = codeword[i] ^ wrong;
  }
}
