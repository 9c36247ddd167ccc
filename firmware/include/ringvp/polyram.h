// Polynomial RAM, where the sampler and the multiplier find their operands.
//
// A slot holds n values below q: noise of -1 is q - 1. A wide slot holds any such value, a small
// one only those from small_min to small_max of the design.
#pragma once

#include <stdint.h>

#include <ringvp/result.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RINGVP_WIDE(index) (index)
#define RINGVP_SMALL(index) (16 + (index))
// A design with the packer has three more slots, which hold packed bytes.
#define RINGVP_BYTES(index) (29 + (index))

// Both give RINGVP_BAD_OPERAND for a slot that the design lacks, or for `values` off a 4-byte
// boundary. No operation may be using the slot.
enum ringvp_result ringvp_polyram_write(unsigned slot, const uint16_t* values);
enum ringvp_result ringvp_polyram_read(unsigned slot, uint16_t* values);

#ifdef __cplusplus
}
#endif
