// A context's state moves to the block only for a call that permutes it, and comes back afterwards.
#include <ringvp/sha3.h>

#include "drivers/driver.h"
#include "schemes/secrets.h"
#include "schemes/sponge.h"
#include "schemes/switched.h"

enum { WORDS = 50, END_OF_PADDING = 0x80, PERMUTATION_STACK_BYTES = 512 };

// In bytes. A digest fits one block.
static const struct {
  uint8_t rate, suffix, digest;
} functions[] = {
    [RINGVP_SHA3_256] = {4 * SHA3_256, SHA3_SUFFIX, 32},
    [RINGVP_SHA3_512] = {4 * SHA3_512, SHA3_SUFFIX, 64},
    [RINGVP_SHAKE128] = {4 * SHAKE128, SHAKE_SUFFIX, 0},
    [RINGVP_SHAKE256] = {4 * SHAKE256, SHAKE_SUFFIX, 0},
};

enum place { IN_CONTEXT, ON_BLOCK };

// What a call absorbs, and then squeezes if `squeezes` is set.
struct request {
  const uint8_t* data;
  size_t size;
  bool squeezes;
  uint8_t* output;
  size_t output_size;
};

static void command(enum ringvp_keccak_command code) {
  RINGVP_KECCAK->command = code;
  await_keccak();
}

static inline __attribute__((always_inline)) void copy_state(volatile void* to,
                                                             const volatile void* from) {
#pragma GCC unroll 50
  for (unsigned i = 0; i < WORDS; ++i)
    ((volatile uint32_t*)to)[i] = ((const volatile uint32_t*)from)[i];
}

static void move_to_block(const uint64_t* lanes) {
  await_keccak();
  copy_state(RINGVP_KECCAK->state, lanes);
}

static enum ringvp_result move_from_block(uint64_t* lanes) {
  copy_state(lanes, RINGVP_KECCAK->state);
  command(RINGVP_KECCAK_COMMAND_CLEAR);
  return RINGVP_OK;
}

static void permute(uint64_t* lanes, enum place place) {
  if (place == ON_BLOCK) return command(RINGVP_KECCAK_COMMAND_PERMUTE);
  ringvp_keccak_f1600(lanes);
  erase_stack(PERMUTATION_STACK_BYTES);
}

static inline void mix_word(uint64_t* lanes, enum place place, unsigned index, uint32_t word) {
  if (place == ON_BLOCK) {
    RINGVP_KECCAK->absorb[index] = word;
  } else {
    ((uint32_t*)lanes)[index] ^= word;
  }
}

static void mix_byte(uint64_t* lanes, enum place place, unsigned at, uint32_t byte) {
  mix_word(lanes, place, at / 4, byte << at % 4 * 8);
}

static void mix_bytes(uint64_t* lanes, enum place place, unsigned at, const uint8_t* data,
                      unsigned count) {
  const unsigned end = at + count;
  for (; at != end && at % 4 != 0; ++at) mix_byte(lanes, place, at, *data++);
  if (place == ON_BLOCK && (uintptr_t)data % 4 == 0) {
    const unsigned words = (end - at) / 4;
    ringvp_copy_words(RINGVP_KECCAK->absorb + at / 4, (const uint32_t*)data, words);
    at += 4 * words;
    data += 4 * words;
  }
  for (; at + 4 <= end; at += 4, data += 4) {
    mix_word(lanes, place, at / 4,
             data[0] | data[1] << 8 | data[2] << 16 | (uint32_t)data[3] << 24);
  }
  for (; at != end; ++at) mix_byte(lanes, place, at, *data++);
}

static void read_bytes(const uint64_t* lanes, enum place place, unsigned at, uint8_t* output,
                       unsigned count) {
  const volatile uint8_t* state =
      place == ON_BLOCK ? (const volatile uint8_t*)RINGVP_KECCAK->state : (const uint8_t*)lanes;
  const unsigned words = ((uintptr_t)output | at) % 4 == 0 ? count / 4 : 0;
  ringvp_copy_words((uint32_t*)output, (const volatile uint32_t*)(state + at), words);
  for (unsigned i = 4 * words; i < count; ++i) output[i] = state[at + i];
}

// While absorbing, a full block is permuted at once. While squeezing, it is when more is wanted.
static void serve(struct ringvp_sha3* context, enum place place, struct request request) {
  const unsigned rate = functions[context->function].rate;
  unsigned at = context->position;
  while (request.size != 0) {
    const unsigned part = request.size < rate - at ? request.size : rate - at;
    mix_bytes(context->lanes, place, at, request.data, part);
    request.data += part;
    request.size -= part;
    at += part;
    if (at < rate) break;
    permute(context->lanes, place);
    at = 0;
  }
  if (request.squeezes && !context->squeezing) {
    mix_byte(context->lanes, place, at, functions[context->function].suffix);
    mix_byte(context->lanes, place, rate - 1, END_OF_PADDING);
    permute(context->lanes, place);
    context->squeezing = true;
    at = 0;
  }
  while (request.output_size != 0) {
    if (at == rate) {
      permute(context->lanes, place);
      at = 0;
    }
    const unsigned part = request.output_size < rate - at ? request.output_size : rate - at;
    read_bytes(context->lanes, place, at, request.output, part);
    request.output += part;
    request.output_size -= part;
    at += part;
  }
  context->position = at;
}

static enum ringvp_result serve_on_block(struct ringvp_sha3* context, struct request request) {
  move_to_block(context->lanes);
  serve(context, ON_BLOCK, request);
  return move_from_block(context->lanes);
}

static enum ringvp_result go_on(struct ringvp_sha3* context, bool permutes,
                                struct request request) {
  if (permutes && ringvp_has(RINGVP_BLOCK_KECCAK))
    return SWITCHED(serve_on_block(context, request));
  serve(context, IN_CONTEXT, request);
  return RINGVP_OK;
}

enum ringvp_result ringvp_sha3_start(struct ringvp_sha3* context,
                                     enum ringvp_sha3_function function) {
  if ((unsigned)function >= sizeof functions / sizeof *functions) return RINGVP_BAD_OPERAND;
  erase_words((uint32_t*)context->lanes, WORDS);
  context->function = function;
  context->position = 0;
  context->squeezing = false;
  return RINGVP_OK;
}

static unsigned left_of_block(const struct ringvp_sha3* context) {
  return functions[context->function].rate - context->position;
}

enum ringvp_result ringvp_sha3_absorb(struct ringvp_sha3* context, const void* data, size_t size) {
  if (context->squeezing) return RINGVP_BAD_OPERAND;
  return go_on(context, size >= left_of_block(context),
               (struct request){.data = data, .size = size});
}

enum ringvp_result ringvp_sha3_squeeze(struct ringvp_sha3* context, void* output, size_t size) {
  const unsigned digest = functions[context->function].digest;
  const unsigned given = context->squeezing ? context->position : 0;
  if (digest != 0 && size > digest - given) return RINGVP_BAD_OPERAND;
  return go_on(context, !context->squeezing || size > left_of_block(context),
               (struct request){.squeezes = true, .output = output, .output_size = size});
}

// A whole hash never leaves the block, so the context's lanes are not used.
static enum ringvp_result hash_on_block(struct ringvp_sha3* context, struct request request) {
  await_keccak();
  command(RINGVP_KECCAK_COMMAND_CLEAR);
  serve(context, ON_BLOCK, request);
  command(RINGVP_KECCAK_COMMAND_CLEAR);
  return RINGVP_OK;
}

static void hash(enum ringvp_sha3_function function, void* output, size_t output_size,
                 const void* data, size_t size) {
  const struct request request = {data, size, true, output, output_size};
  struct ringvp_sha3 context;
  (void)ringvp_sha3_start(&context, function);
  if (ringvp_has(RINGVP_BLOCK_KECCAK)) return (void)SWITCHED(hash_on_block(&context, request));
  serve(&context, IN_CONTEXT, request);
  erase_words((uint32_t*)context.lanes, WORDS);
}

void ringvp_sha3_256(uint8_t digest[32], const void* data, size_t size) {
  hash(RINGVP_SHA3_256, digest, 32, data, size);
}

void ringvp_sha3_512(uint8_t digest[64], const void* data, size_t size) {
  hash(RINGVP_SHA3_512, digest, 64, data, size);
}

void ringvp_shake128(void* output, size_t output_size, const void* data, size_t size) {
  hash(RINGVP_SHAKE128, output, output_size, data, size);
}

void ringvp_shake256(void* output, size_t output_size, const void* data, size_t size) {
  hash(RINGVP_SHAKE256, output, output_size, data, size);
}

static enum ringvp_result permute_on_block(uint64_t* lanes) {
  move_to_block(lanes);
  permute(lanes, ON_BLOCK);
  return move_from_block(lanes);
}

void ringvp_sha3_permute(uint64_t lanes[25]) {
  if (ringvp_has(RINGVP_BLOCK_KECCAK)) {
    (void)SWITCHED(permute_on_block(lanes));
  } else {
    permute(lanes, IN_CONTEXT);
  }
}
