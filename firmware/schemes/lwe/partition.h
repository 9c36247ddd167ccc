// The ways to run the scheme. Operands are laid out as in <ringvp/lwe.h>.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <ringvp/result.h>

struct lwe_partition {
  enum ringvp_result (*keygen)(uint16_t* public_key, uint16_t* secret_key);
  enum ringvp_result (*encrypt)(const uint16_t* public_key, const uint8_t* message,
                                uint16_t* ciphertext);
  enum ringvp_result (*decrypt)(uint16_t* secret_key, const uint16_t* ciphertext, uint8_t* message);
};

extern const struct lwe_partition ringvp_lwe_offload, ringvp_lwe_assisted, ringvp_lwe_software;
extern const struct lwe_partition ringvp_lwe_matrix;

enum { MATRIX_MESSAGE_BITS = 128 };

// Seeds the sampler, if there is one, from the generator.
enum ringvp_result ringvp_lwe_seed_sampler(void);

// Makes each call that needs the accelerators switch them on and off.
void ringvp_lwe_switch_calls(struct lwe_partition* partition);

// Makes encryption and decryption go through the design's error-correcting code.
enum ringvp_result ringvp_lwe_correct_calls(struct lwe_partition* partition);

// Values from the design's own sampler, in hardware or in software. With hardware, `count` is a
// multiple of n. Adds the proposals that a software sampler drew to `trials`.
enum ringvp_result ringvp_lwe_draw_noise(uint16_t* values, size_t count, size_t* trials);
enum ringvp_result ringvp_lwe_draw_uniform(uint16_t* values, size_t count);
