// The multiplier works on slots of polynomial RAM. <ringvp/block.h> tells when it has finished.
#pragma once

#include <stdint.h>

#include <ringvp/block.h>
#include <ringvp/polyram.h>
#include <ringvp/registers.h>

#ifdef __cplusplus
extern "C" {
#endif

// W = +-D B + U + V. B and V are small; W is a wide slot, which may be U but not D.
struct ringvp_product {
  uint8_t w, d, b, u, v;
  uint8_t options;  // RINGVP_MULTIPLIER_OPTIONS_*: the sign, and whether U and V count
};

// Ring-LWE designs have the command MULTIPLY, and the standards' designs have the others.
enum ringvp_result ringvp_multiplier_start(enum ringvp_multiplier_command command,
                                           struct ringvp_product product);

// Zeroes the wide slots whose bits are set, and all that the multiplier holds. It takes the same
// time for any number of slots. Ring-LWE designs cannot do this.
enum ringvp_result ringvp_multiplier_start_erase(uint32_t slots);

#ifdef __cplusplus
}
#endif
