#include "schemes/lists/by_controller.h"
#include "schemes/lists/by_cpu.h"
#include "schemes/switched.h"

static const uint32_t both_blocks = RINGVP_CONFIG_BLOCKS_CONTROLLER | RINGVP_CONFIG_BLOCKS_PACKER;

static __attribute__((noinline)) enum ringvp_result await_by_driver(void) {
  RINGVP_TRY(ringvp_wait(RINGVP_BLOCK_CONTROLLER, RINGVP_FOREVER));
  return outcome_of_checks();
}

enum ringvp_result ringvp_await_list(void) {
  if (has_handlers()) return await_by_driver();
  const struct wake_source source = {.line = RINGVP_LINE_CONTROLLER,
                                     .enable = &RINGVP_CONTROLLER->interrupt_enable};
  uint32_t status;
  while ((status = RINGVP_CONTROLLER->status) & RINGVP_CONTROLLER_STATUS_BUSY)
    doze_alone(&source, NEVER);
  compiler_barrier();
  if (status & RINGVP_CONTROLLER_STATUS_ERROR) return await_by_driver();
  return outcome_of_checks();
}

static enum ringvp_result start(const struct ringvp_step* steps, size_t length,
                                const struct ringvp_buffer* buffers, size_t count) {
  if ((ringvp_design()->blocks & both_blocks) != both_blocks) return RINGVP_ABSENT;
  if (length > UINT16_MAX || count > MAX_BUFFERS) return RINGVP_BAD_OPERAND;
  return start_list(steps, length, buffers, count);
}

// Blocks that are off read as idle and content, so the list would seem to have passed.
enum ringvp_result ringvp_list_start(const struct ringvp_step* steps, size_t length,
                                     const struct ringvp_buffer* buffers, size_t count) {
  if (ringvp_has_gating() && !(RINGVP_POWER->accelerators & RINGVP_POWER_ACCELERATORS_AWAKE))
    return RINGVP_ABSENT;
  return start(steps, length, buffers, count);
}

static enum ringvp_result run(const struct ringvp_step* steps, size_t length,
                              const struct ringvp_buffer* buffers, size_t count) {
  const enum ringvp_result result = start(steps, length, buffers, count);
  if (result == RINGVP_OK) return ringvp_await_list();
  if (result != RINGVP_ABSENT || !ringvp_has(RINGVP_BLOCK_PACKER)) return result;
  RINGVP_TRY(ringvp_list_run_by_cpu(steps, length, buffers, count));
  return outcome_of_checks();
}

enum ringvp_result ringvp_list_run(const struct ringvp_step* steps, size_t length,
                                   const struct ringvp_buffer* buffers, size_t count) {
  return SWITCHED(run(steps, length, buffers, count));
}
