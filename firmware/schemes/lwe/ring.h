// Products in Zq[x] / (x^n + 1), in software and in constant time. Values are residues below q.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A way to multiply. One factor is prepared once, for any number of products.
struct ring_multiplier {
  // No centred value of b exceeds `bound` in magnitude.
  void (*prepare)(const uint16_t* b, uint32_t bound);
  // w = d b + u. w may be u.
  void (*multiply_add)(uint16_t* w, const uint16_t* d, const uint16_t* u);
  // Forgets the prepared factor.
  void (*erase)(void);
};

extern const struct ring_multiplier ringvp_schoolbook;
extern const struct ring_multiplier ringvp_ntt;

// Makes the tables of ringvp_ntt. False if the ring has no such transform.
bool ringvp_ntt_init(void);

// The faster of the two on this ring, once ringvp_lwe_init has run.
const struct ring_multiplier* ringvp_ring_multiplier(void);
