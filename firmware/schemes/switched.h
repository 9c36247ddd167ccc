// How a public call has the accelerators on while it runs, on a chip that keeps them off otherwise.
#pragma once

#include <ringvp/power.h>

#include "runtime/runtime.h"

// The result of `call`, made with the accelerators on. Without power gating this costs one test.
#define SWITCHED(call) \
  (ringvp_calls_switch ? (ringvp_accelerators_hold(), ringvp_release_with(call)) : (call))

// The accelerators are on after a reset, so a scheme's set-up ends with this.
static inline enum ringvp_result switch_off_until_called(void) { return SWITCHED(RINGVP_OK); }
