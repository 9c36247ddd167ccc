// Keccak-f[1600] for a 32-bit core without rotations. Lane (x, y) has the index x + 5y.
#include "schemes/sponge.h"

enum { ROUNDS = 24 };

// FIPS 202, algorithms 5 and 2.
static const uint64_t round_constants[ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};
static const uint8_t rotations[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                      25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

static inline uint64_t rotate(uint64_t lane, unsigned by) {
  return lane << by | lane >> (-by & 63);
}

// Unrolled, so that every index and rotation is a constant. It makes one row of `out` at a time.
static __attribute__((noinline)) void apply_round(uint64_t* out, const uint64_t* in,
                                                  const uint64_t* constant) {
  uint64_t parity[5], effect[5];
#pragma GCC unroll 5
  for (int x = 0; x < 5; ++x) {
    parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
    __asm__ volatile("" : "+r"(parity[x]));
  }
#pragma GCC unroll 5
  for (int x = 0; x < 5; ++x) effect[x] = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
  // Loading the lanes again is cheaper than the spills of holding on to them.
  __asm__ volatile("" : : : "memory");
#pragma GCC unroll 5
  for (int y = 0; y < 5; ++y) {
    uint64_t row[5];
#pragma GCC unroll 5
    for (int x = 0; x < 5; ++x) {
      const int column = (x + 3 * y) % 5;
      row[x] = rotate(in[column + 5 * x] ^ effect[column], rotations[column + 5 * x]);
    }
#pragma GCC unroll 5
    for (int x = 0; x < 5; ++x) {
      const uint64_t lane = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
      out[x + 5 * y] = x + y == 0 ? lane ^ *constant : lane;
    }
  }
}

void ringvp_keccak_f1600(uint64_t lanes[25]) {
  uint64_t between[25];
  for (int round = 0; round < ROUNDS; round += 2) {
    apply_round(between, lanes, &round_constants[round]);
    apply_round(lanes, between, &round_constants[round + 1]);
  }
}
