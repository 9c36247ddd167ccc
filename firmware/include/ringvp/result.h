// What a call into a driver or a scheme can answer.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// The compiler warns of a result that is ignored, unless it is cast to void.
#if defined(__clang__)
enum __attribute__((warn_unused_result)) ringvp_result {
#elif __GNUC__ >= 11
__extension__ enum [[nodiscard]] ringvp_result {
#else
enum ringvp_result {
#endif
  RINGVP_OK = 0,
  RINGVP_BUSY = 1,         // The block is still working. Nothing was changed.
  RINGVP_TIMEOUT = 2,      // The wait ended first. The operation goes on.
  RINGVP_ABSENT = 3,       // The design has no such block.
  RINGVP_UNSUPPORTED = 4,  // The block has no such command, or the design another scheme.
  RINGVP_BAD_OPERAND = 5,  // A slot, length, address or value does not suit the call.
  RINGVP_BUS_ERROR = 6,    // A DMA transfer failed.
  RINGVP_INVALID_KEY = 7,  // A key failed the standard's check.
  RINGVP_INVALID_SIGNATURE = 8,
  RINGVP_CHECK_FAILED = 9,  // A command list ended with the packer's flag set.
  RINGVP_NO_MEMORY = 10,    // The heap is too small.
};

// A few words for a message.
const char* ringvp_result_text(enum ringvp_result result);

// Returns the result of `call` from the calling function, unless it is RINGVP_OK.
#define RINGVP_TRY(call)                                \
  do {                                                  \
    const enum ringvp_result ringvp_tried = (call);     \
    if (ringvp_tried != RINGVP_OK) return ringvp_tried; \
  } while (0)

#ifdef __cplusplus
}
#endif
