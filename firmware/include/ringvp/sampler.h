// The sampler fills a slot of polynomial RAM. <ringvp/block.h> tells when it has finished.
#pragma once

#include <stdint.h>

#include <ringvp/block.h>
#include <ringvp/polyram.h>

#ifdef __cplusplus
extern "C" {
#endif

// Loads the generator. This must come before noise and uniform values.
enum ringvp_result ringvp_sampler_start_seed(const uint32_t seed[5]);

enum ringvp_result ringvp_sampler_start_noise(unsigned slot);

// The slot must be wide.
enum ringvp_result ringvp_sampler_start_uniform(unsigned slot);

// ML-KEM's SamplePolyCBD, from 64 eta bytes. Eta is 2 or 3. `stream` may be the Keccak block's
// state.
enum ringvp_result ringvp_sampler_start_stream_binomial(unsigned slot, unsigned eta,
                                                        const volatile uint32_t* stream);

// A step of ML-KEM's SampleNTT: writes the slot from coefficient `fill` on. `bytes` is a multiple
// of 3, at most 192.
enum ringvp_result ringvp_sampler_start_stream_uniform(unsigned slot, unsigned fill,
                                                       const volatile uint32_t* stream,
                                                       unsigned bytes);

// How far the last such step came. The polynomial is whole at n.
unsigned ringvp_sampler_fill(void);

#ifdef __cplusplus
}
#endif
