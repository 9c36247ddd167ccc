// The ways to run ML-KEM: FIPS 203's algorithms 16 to 18, with the checks of sections 7.2 and 7.3.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ringvp/design.h>
#include <ringvp/result.h>

enum { SEED_WORDS = 8, POLYNOMIAL_WORDS = 96, MAX_CIPHERTEXT_WORDS = 392 };
enum { SEED_BYTES = 4 * SEED_WORDS };

struct ml_kem_parameters {
  unsigned k, eta1, du, dv;
};

static inline struct ml_kem_parameters ringvp_ml_kem_parameters(void) {
  const unsigned k = ringvp_design()->rank;
  return (struct ml_kem_parameters){k, k == 2 ? 3 : 2, k == 4 ? 11 : 10, k == 4 ? 5 : 4};
}

// Where the parts of a decapsulation key start, and how long things are, in words.
struct ml_kem_layout {
  unsigned key, hash, z, end, key_words, ciphertext_words;
};

static inline struct ml_kem_layout ringvp_ml_kem_layout(void) {
  const struct ml_kem_parameters p = ringvp_ml_kem_parameters();
  const unsigned vector = p.k * POLYNOMIAL_WORDS;
  const unsigned hash = 2 * vector + SEED_WORDS;
  return (struct ml_kem_layout){.key = vector,
                                .hash = hash,
                                .z = hash + SEED_WORDS,
                                .end = hash + 2 * SEED_WORDS,
                                .key_words = vector + SEED_WORDS,
                                .ciphertext_words = 8 * (p.k * p.du + p.dv)};
}

// The calls of <ringvp/ml_kem.h>, in words and with the accelerators on. Each erases the secrets
// that it leaves behind. An encapsulation with an invalid key leaves a ciphertext of zeros.
struct ml_kem_partition {
  enum ringvp_result (*keygen)(const uint32_t* seed, uint32_t* encapsulation_key,
                               uint32_t* decapsulation_key);
  // Key generation after its first hash, which gives rho and sigma.
  enum ringvp_result (*keygen_from)(const uint32_t* rho, const uint32_t* sigma, const uint32_t* z,
                                    uint32_t* encapsulation_key, uint32_t* decapsulation_key);
  enum ringvp_result (*encapsulate)(const uint32_t* encapsulation_key, const uint32_t* message,
                                    uint32_t* ciphertext, uint32_t* shared_key);
  enum ringvp_result (*decapsulate)(const uint32_t* decapsulation_key, const uint32_t* ciphertext,
                                    uint32_t* shared_key);
};

// The CPU takes each step, alone or with the blocks: the software and the assisted partition.
extern const struct ml_kem_partition ringvp_ml_kem_stepwise;

// The controller runs command lists, which must first be built: the offload partition.
extern const struct ml_kem_partition ringvp_ml_kem_listed;
enum ringvp_result ringvp_ml_kem_build_lists(void);

// Later calls use the design's blocks if `hardware` is true, and otherwise none.
void ringvp_ml_kem_use_hardware(bool hardware);

// The `keygen_from` of the partition in use.
enum ringvp_result ringvp_ml_kem_keygen_from(const uint32_t* rho, const uint32_t* sigma,
                                             const uint32_t* z, uint32_t* encapsulation_key,
                                             uint32_t* decapsulation_key);
