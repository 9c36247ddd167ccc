// The CPU's weights are fitted to these. Between them they vary each class of instruction and the
// width of its operands.
#include "calibration/data.h"

// Only GCC builds this, and the linter does not know its `noipa` and `optimize`.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunknown-attributes"
#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here.
#define EACH(i) for (unsigned i = 0; i < COUNT; ++i)

static inline uint32_t rotate(uint32_t word, unsigned by) { return word << by | word >> (32 - by); }

void fit_polling(void) {
  while (sink == 0) continue;
}

void fit_counting(void) {
  for (unsigned i = 0; i < 100000; ++i) __asm__ volatile("nop; nop");
}

void fit_copying_words(void) { EACH(i)((volatile uint32_t*)output)[i] = words[i]; }

void fit_clearing_bytes(void) { EACH(i)((volatile uint8_t*)output)[i] = 0; }

void fit_capitals(void) {
  EACH(i)((char*)output)[i] = (char)(text[i] >= 'a' ? text[i] - 32 : text[i]);
}

void fit_logic(void) {
  uint32_t a = words[0], b = words[1], c = words[2], d = words[3];
  EACH(i) {
    a ^= ~b & c;
    b ^= c | d;
    c = rotate(c, 7) ^ (d & a);
    d ^= rotate(a, 19) ^ words[i];
    output[i] = b;
  }
}

void fit_sparse_logic(void) {
  EACH(i) output[i] = (sparse[i] | sparse[i ^ 1] >> 3) ^ (sparse[i ^ 2] & i);
}

void fit_long_sums(void) {
  uint64_t a = 0, b = 0;
  EACH(i) {
    a += (uint64_t)words[i] << 32 | words[i ^ 3];
    b -= a;
  }
  sink = a ^ b >> 32;
}

void fit_mixing(void) {
  uint32_t a = words[4], b = words[5];
  EACH(i) {
    a = (rotate(a, 24) + b) ^ i;
    b = rotate(b, 3) ^ a;
    a += a << 10;
    a ^= a >> 6;
  }
  sink = a ^ b;
}

void fit_shifts(void) {
  EACH(i) output[i] = words[i] >> i % 32 | (uint32_t)residues[i] << words[i] % 32;
}

void fit_masked_sums(void) {
  EACH(i) {
    const int32_t sum = residues[i] + residues[i ^ 8] + noise[i] - 3329;
    ((uint16_t*)output)[i] = sum + (sum >> 31 & 3329);
  }
}

void fit_small_products(void) {
  uint32_t sum = 0;
  EACH(i) sum += (i & 7) * (uint32_t)(text[i] & 15);
  sink = sum;
}

void fit_signed_products(void) {
  for (unsigned i = 0; i + 3 < COUNT; ++i) {
    output[i] +=
        residues[i] * noise[i] + residues[i + 1] * noise[i + 2] - residues[i + 3] * noise[i + 1];
  }
}

void fit_wide_products(void) {
  uint32_t hash = 1;
  EACH(i) hash = (hash ^ words[i]) * 0x9e3779b1u * words[i ^ 1];
  sink = hash;
}

void fit_high_products(void) {
  EACH(i) output[i] = (int64_t)(int32_t)words[i] * (int32_t)words[i ^ 5] >> 32;
}

void fit_reductions(void) {
  const uint32_t modulus = 7681 + sink;
  EACH(i) {
    const uint32_t product = (uint32_t)residues[i] * residues[i ^ 16];
    ((uint16_t*)output)[i] = product - (uint32_t)((uint64_t)product * 559167 >> 32) * modulus;
  }
}

void fit_scaling(void) { EACH(i)((uint8_t*)output)[i] = (uint8_t)text[i] / 10 + residues[i] / 13; }

void fit_unpacking(void) {
  const uint8_t* bytes = (const uint8_t*)words;
  for (uint16_t* out = (uint16_t*)output; out < (uint16_t*)output + COUNT; out += 4, bytes += 3) {
    out[0] = bytes[0] & 63;
    out[1] = (bytes[0] >> 6 | bytes[1] << 2) & 63;
    out[2] = (bytes[1] >> 4 | bytes[2] << 4) & 63;
    out[3] = bytes[2] >> 2;
  }
}

void fit_wide_divisions(void) { EACH(i) output[i] = words[i] / (words[i ^ 1] >> 12 | 1); }

void fit_small_divisions(void) { EACH(i) output[i] = (residues[i] - 1000) % (noise[i] + 9); }

void fit_insertions(void) {
  for (unsigned i = 1; i < COUNT; ++i) {
    const uint16_t value = residues[i];
    unsigned at = i;
    for (; at != 0 && residues[at - 1] > value; --at) residues[at] = residues[at - 1];
    residues[at] = value;
  }
}

void fit_branches(void) {
  EACH(i) {
    if (words[i] & 1) sink = i;
    if ((int32_t)words[i] < 0) sink = words[i];
    if (words[i] < words[i ^ 1] && noise[i] != 0) sink = 0;
  }
}

void fit_pointers(void) {
  uint32_t sum = 0;
  const struct node* node = nodes;
  EACH(i) {
    sum += node->value;
    node = node->next->next;
  }
  sink = sum;
}

void fit_lookups(void) {
  uint32_t state = 1;
  EACH(i) state = words[state & 255] ^ words[256 + (state >> 8 & 255)] ^ (uint8_t)text[state >> 23];
  sink = state;
}

static __attribute__((noipa)) uint32_t weigh(const struct node* node, unsigned depth) {
  if (depth == 0) return node->value;
  return 3 * weigh(node->next, depth - 1) ^ weigh(&nodes[node->value % COUNT], depth - 1);
}

void fit_calls(void) { sink = weigh(nodes, 9); }

void fit_dispatch(void) {
  uint32_t top = 1;
  EACH(i) {
    switch (residues[i] % 8) {
      case 0:
        top += noise[i];
        break;
      case 1:
        top <<= 1;
        break;
      case 2:
        output[i] = top;
        break;
      case 3:
        top = sorted[i];
        break;
      case 4:
        top ^= 0x55;
        break;
      case 5:
        top = -top;
        break;
      default:
        top >>= 2;
    }
  }
}

void fit_floats(void) {
  float sum = 1;
  EACH(i) sum = sum * 0.75f + (float)noise[i];
  sink = (int32_t)sum;
}

// Unoptimised code keeps every variable on the stack.
__attribute__((optimize("O0"))) void fit_unoptimised(void) {
  EACH(i) output[i % 16] += sorted[i] - (noise[i] < 0 ? residues[i] : i);
}
