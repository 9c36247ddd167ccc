#pragma once

#include <cstdint>
#include <stdexcept>

#include "models/accelerators/controller/registers.h"

namespace ringvp::models {

// One step of a command list, as it lies in memory. docs/command-lists.md says what each action
// makes of the fields.
struct ListStep {
  static constexpr std::uint16_t kTheRest = 0xffff;  // a size: all that is left of the source
  // As the command of a skip, this says that the flag may be known. The hardware ignores it.
  static constexpr std::uint8_t kFlagIsPublic = 1;

  std::uint8_t action, command;
  std::uint16_t size;
  std::uint32_t first, second;

  // Of `first`, which may name up to four slots.
  [[nodiscard]] unsigned byte(unsigned index) const { return first >> 8 * index & 0xff; }
};

// This abandons a list, and sets `error` in the register of that name.
struct ListFault : std::runtime_error {
  ListFault(std::uint32_t error_bit, const std::string& reason)
      : std::runtime_error(reason), error(error_bit) {}
  std::uint32_t error;
};

}  // namespace ringvp::models
