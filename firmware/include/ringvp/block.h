// What the accelerator blocks share: three ways to learn that an operation has ended.
//
// A block's own header starts an operation, and answers RINGVP_ABSENT or RINGVP_BUSY if it cannot.
// The operation's own result, a refused operand included, comes once from one of the calls here.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ringvp/registers.h>
#include <ringvp/result.h>

#ifdef __cplusplus
extern "C" {
#endif

// A time-out that never comes.
#define RINGVP_FOREVER UINT32_MAX

bool ringvp_has(enum ringvp_block block);

// Returns at once: RINGVP_BUSY, or the result.
enum ringvp_result ringvp_poll(enum ringvp_block block);

// Sleeps, then returns the result or RINGVP_TIMEOUT. It needs no interrupt handler. Interrupts are
// served meanwhile, if they are enabled.
enum ringvp_result ringvp_wait(enum ringvp_block block, uint32_t timeout_us);

typedef void ringvp_callback(enum ringvp_result result, void* context);

// Returns at once. When the operation last started has ended and interrupts are enabled, calls
// `callback` once from the interrupt. The callback may start the next operation.
enum ringvp_result ringvp_notify(enum ringvp_block block, ringvp_callback* callback, void* context);

#ifdef __cplusplus
}
#endif
