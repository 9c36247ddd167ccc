// What ML-DSA's partitions have in common: the parameters, and FIPS 204's internal algorithms.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <ringvp/result.h>

enum {
  N = 256,
  Q = 8380417,
  DROPPED_BITS = 13,  // of t: the standard's d
  MAX_ROWS = 8,
  MAX_COLUMNS = 7,
  // A valid key needs more with a probability below 2^-256 (FIPS 204, appendix C).
  MAX_ROUNDS = 1000,
};

// Table 1 of FIPS 204, and the widths that follow from it.
struct ml_dsa_parameters {
  unsigned k, l, eta, tau, omega;
  int32_t gamma1, gamma2, beta;
  unsigned challenge_bytes;  // lambda / 4
  unsigned eta_bits, z_bits, w1_bits;
};

const struct ml_dsa_parameters* ringvp_ml_dsa_parameters(void);

// The standard's M' is these parts in turn. Each may be empty, and may start at any address.
enum { MESSAGE_PARTS = 3 };
struct ml_dsa_message {
  struct {
    const uint8_t* bytes;
    size_t size;
  } parts[MESSAGE_PARTS];
};

// Algorithms 6, 7 and 8. All arrays but the message's start on a 4-byte boundary. Each call erases
// the secrets that it leaves behind. Signing gives RINGVP_INVALID_KEY after MAX_ROUNDS.
struct ml_dsa_partition {
  enum ringvp_result (*keygen)(const uint8_t* seed, uint8_t* public_key, uint8_t* secret_key);
  enum ringvp_result (*sign)(const uint8_t* secret_key, const struct ml_dsa_message* message,
                             const uint8_t* rnd, uint8_t* signature);
  enum ringvp_result (*verify)(const uint8_t* public_key, const struct ml_dsa_message* message,
                               const uint8_t* signature);
};

extern const struct ml_dsa_partition ringvp_ml_dsa_software;

// The assisted and the offload partition run command lists, which must first be built.
extern const struct ml_dsa_partition ringvp_ml_dsa_listed;
enum ringvp_result ringvp_ml_dsa_build_lists(void);
