#include <ringvp/result.h>

const char* ringvp_result_text(enum ringvp_result result) {
  switch (result) {
    case RINGVP_OK:
      return "ok";
    case RINGVP_BUSY:
      return "the block is busy";
    case RINGVP_TIMEOUT:
      return "the time-out has passed";
    case RINGVP_ABSENT:
      return "the design has no such block";
    case RINGVP_UNSUPPORTED:
      return "the design has no such operation";
    case RINGVP_BAD_OPERAND:
      return "an operand does not suit the operation";
    case RINGVP_BUS_ERROR:
      return "a DMA transfer failed";
    case RINGVP_INVALID_KEY:
      return "the key is invalid";
    case RINGVP_INVALID_SIGNATURE:
      return "the signature is invalid";
    case RINGVP_CHECK_FAILED:
      return "a check in the list failed";
    case RINGVP_NO_MEMORY:
      return "there is no memory left";
  }
  return "unknown result";
}
