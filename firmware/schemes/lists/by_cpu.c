#include "schemes/lists/by_cpu.h"

#include <ringvp/design.h>
#include <ringvp/secret.h>

#include "drivers/driver.h"

enum { SLOTS = 32 };
enum { ALL_OPTIONS = 2 * RINGVP_MULTIPLIER_OPTIONS_ADD_V - 1 };
// Only ML-DSA's designs have the packer without the controller.
enum { WIDE_SLOT_BYTES = 256 * 4, BYTE_SLOT_BYTES = 256 * 23 / 8 };

struct runner {
  const struct ringvp_buffer* buffers;
  size_t buffer_count;
  uint32_t slots[RINGVP_BLOCK_COUNT];  // that each block may still be using
  enum { SPENT, ABSORBING, SQUEEZING } sponge;
  unsigned rate, position;  // in bytes
};

static uint32_t bit(unsigned slot) { return 1u << slot % SLOTS; }

// Most operations are over sooner than the CPU could go to sleep and wake again.
static void wait_for(struct runner* runner, enum ringvp_block block) {
  while (registers_of(block)->status & RINGVP_CONTROLLER_STATUS_BUSY) {
  }
  runner->slots[block] = 0;
}

static void claim(struct runner* runner, uint32_t slots) {
  if (runner->slots[RINGVP_BLOCK_SAMPLER] & slots) wait_for(runner, RINGVP_BLOCK_SAMPLER);
  if (runner->slots[RINGVP_BLOCK_MULTIPLIER] & slots) wait_for(runner, RINGVP_BLOCK_MULTIPLIER);
  if (runner->slots[RINGVP_BLOCK_PACKER] & slots) wait_for(runner, RINGVP_BLOCK_PACKER);
}

// The block is idle, and has its operands.
static inline enum ringvp_result start(struct runner* runner, enum ringvp_block block,
                                       uint32_t slots, uint32_t command) {
  claim(runner, slots);
  runner->slots[block] = slots;
  registers_of(block)->command = command;
  if (!(registers_of(block)->status & RINGVP_CONTROLLER_STATUS_ERROR)) return RINGVP_OK;
  return ringvp_wait(block, RINGVP_FOREVER);
}

// Gives null if the place lacks the bytes. `size` may be RINGVP_THE_REST, and is then made exact.
static inline uint8_t* reach(struct runner* runner, uint32_t place, size_t* size, bool may_be_rest,
                             bool written) {
  const unsigned number = place >> 24;
  const size_t offset = place & 0xffffff;
  struct ringvp_buffer whole = {slot_address(number), 0, true};
  if (number >= SLOTS) {
    if (number - SLOTS >= runner->buffer_count) return NULL;
    whole = runner->buffers[number - SLOTS];
  } else {
    claim(runner, bit(number));
    if (number >= RINGVP_BYTES(0)) whole.size = BYTE_SLOT_BYTES;
    if (number < ringvp_design()->wide_slots) whole.size = WIDE_SLOT_BYTES;
  }
  if (may_be_rest && *size == RINGVP_THE_REST) *size = whole.size - offset;
  if (offset > whole.size || *size > whole.size - offset || (written && !whole.writable))
    return NULL;
  return *size == 0 ? (uint8_t*)runner : (uint8_t*)whole.data + offset;
}

static enum ringvp_result copy(struct runner* runner, const struct ringvp_step* step) {
  size_t size = step->size;
  const volatile uint8_t* from = reach(runner, step->second, &size, true, false);
  volatile uint8_t* to = reach(runner, step->first, &size, false, true);
  if (!from || !to || ((uintptr_t)from | (uintptr_t)to) % 4 != 0) return RINGVP_BAD_OPERAND;
  const unsigned source = step->second >> 24, target = step->first >> 24;
  if (source == target && source < SLOTS) return RINGVP_BAD_OPERAND;
  if (size % 4 != 0 && (source < RINGVP_BYTES(0) || target < RINGVP_BYTES(0)))
    return RINGVP_BAD_OPERAND;
  ringvp_copy_words((volatile uint32_t*)to, (const volatile uint32_t*)from, size / 4);
  for (size_t i = size / 4 * 4; i < size; ++i) to[i] = from[i];
  return RINGVP_OK;
}

static void command_keccak(struct runner* runner, enum ringvp_keccak_command command) {
  RINGVP_KECCAK->command = command;
  runner->position = 0;
  await_keccak();
}

static void mix_in(struct runner* runner, const volatile uint8_t* bytes, size_t size) {
  while (size > 0) {
    const unsigned position = runner->position;
    volatile uint32_t* word = RINGVP_KECCAK->absorb + position / 4;
    size_t part = 1;
    if (size >= 4 && (position | (uintptr_t)bytes) % 4 == 0) {
      part = (size < runner->rate - position ? size : runner->rate - position) / 4 * 4;
      ringvp_copy_words(word, (const volatile uint32_t*)bytes, part / 4);
    } else {
      *word = (uint32_t)*bytes << position % 4 * 8;
    }
    bytes += part;
    size -= part;
    runner->position += part;
    if (runner->position == runner->rate) command_keccak(runner, RINGVP_KECCAK_COMMAND_PERMUTE);
  }
}

static enum ringvp_result absorb(struct runner* runner, const struct ringvp_step* step) {
  size_t size = step->size;
  const uint8_t* from =
      size == 0 ? (uint8_t*)runner : reach(runner, step->second, &size, true, false);
  if (!from || step->command % 8 != 0 || step->command > RINGVP_RATE_SHAKE128)
    return RINGVP_BAD_OPERAND;
  if (step->command != 0) {
    wait_for(runner, RINGVP_BLOCK_SAMPLER);
    command_keccak(runner, RINGVP_KECCAK_COMMAND_CLEAR);
    runner->rate = step->command;
    runner->sponge = ABSORBING;
  }
  if (runner->sponge != ABSORBING) return RINGVP_UNSUPPORTED;
  mix_in(runner, from, size);
  if (step->first == 0) return RINGVP_OK;
  uint32_t tail = step->first;
  for (; tail > 0xff; tail >>= 8) mix_in(runner, &(uint8_t){tail}, 1);
  RINGVP_KECCAK->absorb[runner->position / 4] = tail << runner->position % 4 * 8;
  RINGVP_KECCAK->absorb[runner->rate / 4 - 1] = 1u << 31;
  command_keccak(runner, RINGVP_KECCAK_COMMAND_PERMUTE);
  runner->sponge = SQUEEZING;
  return RINGVP_OK;
}

static enum ringvp_result squeeze(struct runner* runner, const struct ringvp_step* step) {
  size_t size = step->size;
  volatile uint32_t* to = (uint32_t*)reach(runner, step->first, &size, false, true);
  if (!to || ((uintptr_t)to | size) % 4 != 0) return RINGVP_BAD_OPERAND;
  if (runner->sponge != SQUEEZING) return RINGVP_UNSUPPORTED;
  for (size_t i = 0; i < size / 4; ++i, runner->position += 4) {
    if (runner->position == runner->rate) command_keccak(runner, RINGVP_KECCAK_COMMAND_PERMUTE);
    to[i] = RINGVP_KECCAK->state[runner->position / 4];
  }
  return RINGVP_OK;
}

static enum ringvp_result sample(struct runner* runner, const struct ringvp_step* step) {
  if (runner->sponge != SQUEEZING || runner->position != 0) return RINGVP_UNSUPPORTED;
  if (step->first >= SLOTS || step->size > UINT8_MAX) return RINGVP_BAD_OPERAND;
  runner->sponge = SPENT;
  RINGVP_SAMPLER->target = step->first;
  RINGVP_SAMPLER->argument = step->size;
  RINGVP_SAMPLER->rate = runner->rate;
  return start(runner, RINGVP_BLOCK_SAMPLER, bit(step->first), step->command);
}

static enum ringvp_result multiply(struct runner* runner, const struct ringvp_step* step) {
  volatile struct ringvp_multiplier_registers* multiplier = RINGVP_MULTIPLIER;
  wait_for(runner, RINGVP_BLOCK_MULTIPLIER);
  if (step->command == RINGVP_MULTIPLIER_COMMAND_ERASE) {
    multiplier->slots = step->first;
    return start(runner, RINGVP_BLOCK_MULTIPLIER, step->first, step->command);
  }
  const uint8_t w = step->first, d = step->first >> 8, b = step->first >> 16, u = step->first >> 24;
  if ((w | d | b | u | step->second) >= SLOTS || step->size > ALL_OPTIONS)
    return RINGVP_BAD_OPERAND;
  uint32_t slots = bit(w) | bit(d);
  if (step->command == RINGVP_MULTIPLIER_COMMAND_BASE_MULTIPLY) slots |= bit(b);
  if (step->size & RINGVP_MULTIPLIER_OPTIONS_ADD_U) slots |= bit(u);
  if (step->size & RINGVP_MULTIPLIER_OPTIONS_ADD_V) slots |= bit(step->second);
  multiplier->w = w;
  multiplier->d = d;
  multiplier->b = b;
  multiplier->u = u;
  multiplier->v = step->second;
  multiplier->options = step->size;
  return start(runner, RINGVP_BLOCK_MULTIPLIER, slots, step->command);
}

static enum ringvp_result pack(struct runner* runner, const struct ringvp_step* step) {
  volatile struct ringvp_packer_registers* packer = RINGVP_PACKER;
  const uint8_t w = step->first, d = step->first >> 8, b = step->first >> 16;
  if ((w | d | b) >= SLOTS || step->size > UINT8_MAX) return RINGVP_BAD_OPERAND;
  wait_for(runner, RINGVP_BLOCK_PACKER);
  packer->w = w;
  packer->d = d;
  packer->b = b;
  packer->format = step->first >> 24;
  packer->bits = step->size;
  packer->limit = step->second;
  const bool erases = step->command == RINGVP_PACKER_COMMAND_ERASE;
  return start(runner, RINGVP_BLOCK_PACKER,
               erases ? ~0u << RINGVP_BYTES(0) : bit(w) | bit(d) | bit(b), step->command);
}

// This also drops the errors that others have left, so that none is blamed on the list.
static void wait_for_all(struct runner* runner) {
  for (unsigned block = 0; block < RINGVP_BLOCK_COUNT; ++block) {
    if (!ringvp_has(block)) continue;
    wait_for(runner, block);
    registers_of(block)->error = UINT32_MAX;
  }
}

static enum ringvp_result set(struct runner* runner, const struct ringvp_step* step) {
  if (!ringvp_has(step->command)) return RINGVP_UNSUPPORTED;
  if (step->size % 4 != 0 || step->size >= BLOCK_SPACING) return RINGVP_BAD_OPERAND;
  wait_for_all(runner);
  ((volatile uint32_t*)registers_of(step->command))[step->size / 4] = step->first;
  return ringvp_wait(step->command, RINGVP_FOREVER);
}

static enum ringvp_result take_steps(struct runner* runner, const struct ringvp_step* steps,
                                     size_t length) {
  static enum ringvp_result (*const actions[])(struct runner*, const struct ringvp_step*) = {
      [RINGVP_LIST_ACTION_COPY] = copy,
      [RINGVP_LIST_ACTION_ABSORB] = absorb,
      [RINGVP_LIST_ACTION_SQUEEZE] = squeeze,
      [RINGVP_LIST_ACTION_SAMPLE] = sample,
      [RINGVP_LIST_ACTION_MULTIPLY] = multiply,
      [RINGVP_LIST_ACTION_PACK] = pack,
      [RINGVP_LIST_ACTION_SET] = set};
  for (const struct ringvp_step *step = steps, *end = steps + length; step != end; ++step) {
    if (step->action == RINGVP_LIST_ACTION_SKIP_IF_FAILED) {
      wait_for(runner, RINGVP_BLOCK_PACKER);
      if (step->command == 1) ringvp_public(&RINGVP_PACKER->failed, sizeof RINGVP_PACKER->failed);
      if (!RINGVP_PACKER->failed) continue;
      if (step->first >= (size_t)(end - step)) break;
      step += step->first;
    } else if (step->action < sizeof actions / sizeof *actions && actions[step->action]) {
      RINGVP_TRY(actions[step->action](runner, step));
    } else {
      return RINGVP_UNSUPPORTED;
    }
  }
  return RINGVP_OK;
}

enum ringvp_result ringvp_list_run_by_cpu(const struct ringvp_step* steps, size_t length,
                                          const struct ringvp_buffer* buffers, size_t count) {
  struct runner runner = {.buffers = buffers, .buffer_count = count};
  wait_for_all(&runner);
  RINGVP_PACKER->failed = 0;
  const enum ringvp_result result = take_steps(&runner, steps, length);
  wait_for_all(&runner);
  return result;
}
