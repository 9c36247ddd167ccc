#include <ringvp/list.h>

#include "drivers/driver.h"
#include "runtime/runtime.h"
#include "schemes/lists/by_cpu.h"

enum { MAX_BUFFERS = sizeof RINGVP_CONTROLLER->buffer / 4, FIRST_WRITABLE_BIT = 8 };

static const uint32_t both_blocks = RINGVP_CONFIG_BLOCKS_CONTROLLER | RINGVP_CONFIG_BLOCKS_PACKER;

static inline __attribute__((always_inline)) enum ringvp_result start(
    const struct ringvp_step* steps, size_t length, const struct ringvp_buffer* buffers,
    size_t count) {
  volatile struct ringvp_controller_registers* controller = RINGVP_CONTROLLER;
  if (length > UINT16_MAX || count > MAX_BUFFERS) return RINGVP_BAD_OPERAND;
  if (controller->status & ~RINGVP_CONTROLLER_STATUS_DONE)
    RINGVP_TRY(ringvp_ready(RINGVP_BLOCK_CONTROLLER));
  uint32_t access = count;
  for (size_t i = 0; i < count; ++i) {
    controller->buffer[i] = (uintptr_t)buffers[i].data;
    controller->extent[i] = buffers[i].size;
    access |= (uint32_t)buffers[i].writable << FIRST_WRITABLE_BIT << i;
  }
  controller->buffers = access;
  controller->list = (uintptr_t)steps;
  controller->length = length;
  compiler_barrier();
  controller->command = RINGVP_CONTROLLER_COMMAND_LIST;
  return RINGVP_OK;
}

enum ringvp_result ringvp_list_start(const struct ringvp_step* steps, size_t length,
                                     const struct ringvp_buffer* buffers, size_t count) {
  if ((ringvp_design()->blocks & both_blocks) != both_blocks) return RINGVP_ABSENT;
  return start(steps, length, buffers, count);
}

enum ringvp_result ringvp_list_run(const struct ringvp_step* steps, size_t length,
                                   const struct ringvp_buffer* buffers, size_t count) {
  const uint32_t blocks = ringvp_design()->blocks & both_blocks;
  if (blocks == both_blocks) {
    RINGVP_TRY(start(steps, length, buffers, count));
    RINGVP_TRY(ringvp_wait(RINGVP_BLOCK_CONTROLLER, RINGVP_FOREVER));
  } else if (blocks == RINGVP_CONFIG_BLOCKS_PACKER) {
    RINGVP_TRY(ringvp_list_run_by_cpu(steps, length, buffers, count));
  } else {
    return RINGVP_ABSENT;
  }
  return RINGVP_PACKER->failed ? RINGVP_CHECK_FAILED : RINGVP_OK;
}
