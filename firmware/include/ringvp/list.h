// Command lists: an operation as steps in memory, which the controller runs while the CPU sleeps.
//
// Steps take effect in their order, but one that starts a block does not wait for its end, so the
// blocks work side by side. The macros here are initialisers: a list can be a constant in flash.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <ringvp/polyram.h>
#include <ringvp/registers.h>
#include <ringvp/result.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ringvp_step {
  uint8_t action, command;
  uint16_t size;
  uint32_t first, second;
};

// A list reaches memory only through the buffers that it is run with, at most 8.
struct ringvp_buffer {
  const void* data;
  size_t size;
  bool writable;
};

// A place is a byte of a slot or of a buffer. All but what is absorbed start on a 4-byte boundary.
#define RINGVP_IN_SLOT(slot, offset) ((uint32_t)(slot) << 24 | (offset))
#define RINGVP_IN_BUFFER(buffer, offset) RINGVP_IN_SLOT(32 + (buffer), offset)
// As a size, this is all that is left of the source.
#define RINGVP_THE_REST 0xffff

// The two places must not overlap, nor be in one slot.
#define RINGVP_COPY(to, from, size) {RINGVP_LIST_ACTION_COPY, 0, size, to, from}

// A `rate` starts a new hash, and 0 goes on with the open one. A `tail` other than 0 ends the
// message: it holds up to three more bytes, little-endian, and then the function's suffix.
#define RINGVP_ABSORB(rate, from, size, tail) {RINGVP_LIST_ACTION_ABSORB, rate, size, tail, from}
enum {
  RINGVP_RATE_SHAKE128 = 168,
  RINGVP_RATE_SHAKE256 = 136,
  RINGVP_RATE_SHA3_256 = 136,
  RINGVP_RATE_SHA3_512 = 72,
  RINGVP_SUFFIX_SHAKE = 0x1f,
  RINGVP_SUFFIX_SHA3 = 0x06,
};
#define RINGVP_SQUEEZE(to, size) {RINGVP_LIST_ACTION_SQUEEZE, 0, size, to, 0}

// The next three take a command of that block by its bare name, and the values of its registers.
#define RINGVP_SAMPLE(command, target, argument) \
  {RINGVP_LIST_ACTION_SAMPLE, RINGVP_SAMPLER_COMMAND_##command, argument, target, 0}

#define RINGVP_MULTIPLY(command, w, d, b, u, v, options)                      \
  {RINGVP_LIST_ACTION_MULTIPLY, RINGVP_MULTIPLIER_COMMAND_##command, options, \
   (w) | (d) << 8 | (b) << 16 | (uint32_t)(u) << 24, v}

// The packer waits for all three slots, so repeat one in place of any that the command leaves out.
#define RINGVP_CONVERT(command, w, d, b, format, bits, limit)      \
  {RINGVP_LIST_ACTION_PACK, RINGVP_PACKER_COMMAND_##command, bits, \
   (w) | (d) << 8 | (b) << 16 | (uint32_t)(format) << 24, limit}

// These are short for the commonest of those.
#define RINGVP_TRANSFORM(slot) RINGVP_MULTIPLY(TRANSFORM, slot, slot, 0, 0, 0, 0)
#define RINGVP_PACK(w, d, format, bits, limit) RINGVP_CONVERT(PACK, w, d, d, format, bits, limit)
#define RINGVP_UNPACK(w, d, format, bits, limit) \
  RINGVP_CONVERT(UNPACK, w, d, d, format, bits, limit)
#define RINGVP_CHECK(slot, bound) RINGVP_CONVERT(CHECK, slot, slot, slot, 0, 0, bound)
#define RINGVP_COMPARE(d, b, words) RINGVP_CONVERT(COMPARE, d, d, b, 0, 0, words)

// These zero the wide slots of a mask and the multiplier, the byte slots, and Keccak. A Ring-LWE
// design's multiplier has no such command: there, ringvp_lwe_erase erases everything.
#define RINGVP_ERASE_SLOTS(mask) \
  {RINGVP_LIST_ACTION_MULTIPLY, RINGVP_MULTIPLIER_COMMAND_ERASE, 0, mask, 0}
#define RINGVP_ERASE_BYTES RINGVP_CONVERT(ERASE, 0, 0, 0, 0, 0, 0)
#define RINGVP_ERASE_KECCAK RINGVP_ABSORB(RINGVP_RATE_SHAKE128, 0, 0, 0)

#define RINGVP_SKIP_IF_FAILED(steps) {RINGVP_LIST_ACTION_SKIP_IF_FAILED, 0, 0, steps, 0}
// This is the same to the hardware, and tells `ringvp leakage` that the flag may be known.
#define RINGVP_PUBLIC_SKIP_IF_FAILED(steps) {RINGVP_LIST_ACTION_SKIP_IF_FAILED, 1, 0, steps, 0}

// Writes the register at `offset` of a block, when all are idle, and waits for that block.
#define RINGVP_SET(block, offset, value) {RINGVP_LIST_ACTION_SET, block, offset, value, 0}

// Runs at most 65,535 steps, and sleeps meanwhile. Gives RINGVP_CHECK_FAILED if the packer's flag
// is set at the end. On a design with the packer but no controller, the CPU takes the steps. With
// power gating, the slots keep nothing for the next list unless the accelerators are held.
enum ringvp_result ringvp_list_run(const struct ringvp_step* steps, size_t length,
                                   const struct ringvp_buffer* buffers, size_t count);

// Returns at once. It needs the controller, and with power gating ringvp_accelerators_hold.
// <ringvp/block.h> tells when it has finished, and then
// RINGVP_PACKER->failed is the flag. Until then, leave the list, its buffers and the blocks alone.
enum ringvp_result ringvp_list_start(const struct ringvp_step* steps, size_t length,
                                     const struct ringvp_buffer* buffers, size_t count);

#ifdef __cplusplus
}
#endif
