// Sleep, and the supply of the accelerators.
//
// With power.gating, each call of a scheme switches the accelerators on, and off again, and they
// lose all that they hold. Without it nothing is switched, and the calls here still work.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ringvp/result.h>

#ifdef __cplusplus
extern "C" {
#endif

// Switches the accelerators on, and keeps them on until each such call has had its release. Hold
// them to use their drivers, from before ringvp_lwe_init if the sampler is to keep that seed.
void ringvp_accelerators_hold(void);
void ringvp_accelerators_release(void);

// Sleeps as deeply as the chip can until ringvp_ticks reaches `tick`, or with `until_input` until
// the UART has a byte. Interrupts are served meanwhile, if they are enabled. Gives RINGVP_BUSY at
// once if the accelerators are held.
enum ringvp_result ringvp_deep_sleep(uint64_t tick, bool until_input);

#ifdef __cplusplus
}
#endif
