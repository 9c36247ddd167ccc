#include <ringvp/multiplier.h>

#include "drivers/driver.h"

enum { SLOTS = 32 };

enum ringvp_result ringvp_multiplier_start(enum ringvp_multiplier_command command,
                                           struct ringvp_product product) {
  RINGVP_TRY(ringvp_ready(RINGVP_BLOCK_MULTIPLIER));
  // The registers would drop the high bits, and so name another slot.
  if ((product.w | product.d | product.b | product.u | product.v) >= SLOTS) {
    return RINGVP_BAD_OPERAND;
  }
  volatile struct ringvp_multiplier_registers* multiplier = RINGVP_MULTIPLIER;
  multiplier->d = product.d;
  multiplier->b = product.b;
  multiplier->u = product.u;
  multiplier->v = product.v;
  multiplier->w = product.w;
  multiplier->options = product.options;
  multiplier->command = command;
  return RINGVP_OK;
}

enum ringvp_result ringvp_multiplier_start_erase(uint32_t slots) {
  RINGVP_TRY(ringvp_ready(RINGVP_BLOCK_MULTIPLIER));
  RINGVP_MULTIPLIER->slots = slots;
  RINGVP_MULTIPLIER->command = RINGVP_MULTIPLIER_COMMAND_ERASE;
  return RINGVP_OK;
}
