// The design's samplers, in software. Values are residues below q.
//
// `cdt`, `table`, `binomial` and `binary` run in constant time. `rejection` and `devroye` do not,
// and `rejection` looks its proposals up in a table.
#pragma once

#include <stddef.h>
#include <stdint.h>

void ringvp_noise_init(void);

// The largest magnitude that a sample can have.
uint32_t ringvp_noise_bound(void);

// Returns how many proposals it drew: `count`, unless the sampler rejects some.
size_t ringvp_noise_fill(uint16_t* values, size_t count);

void ringvp_uniform_fill(uint16_t* values, size_t count);

// The same for key generation's public part, after which the generator takes the key that
// `ringvp_noise_seed` points to, if any. So a campaign can vary the secret alone.
void ringvp_public_fill(uint16_t* values, size_t count);
extern const uint32_t* ringvp_noise_seed;

// The two samplers that reject, for magnitudes up to `largest`. Sigma is times 2^24. They give
// signed samples, and return their trials.
void ringvp_rejection_init(uint32_t sigma, uint32_t largest);
size_t ringvp_rejection_fill(int16_t* samples, size_t count);
void ringvp_devroye_init(uint32_t sigma, uint32_t largest);
size_t ringvp_devroye_fill(int16_t* samples, size_t count);
