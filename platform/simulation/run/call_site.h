#pragma once

#include <span>
#include <vector>

#include "platform/simulation/host/debug_info.h"

namespace ringvp::platform {

class Chip;

// Where the CPU is in the firmware. It is cheap to note; the backtrace is made only on demand.
class CallSite {
 public:
  explicit CallSite(Chip& chip);

  // Copies the top of the stack, for a backtrace after the CPU has gone on.
  void keep_stack();

  [[nodiscard]] std::uint32_t pc() const { return pc_; }
  [[nodiscard]] std::uint32_t return_address() const { return registers_[1]; }
  [[nodiscard]] std::vector<SourcePlace> backtrace(DebugInfo& debug_info) const;

 private:
  std::uint32_t pc_;
  DebugInfo::Registers registers_;
  std::uint32_t top_;  // the stack pointer, or the start of RAM if the stack has run out of it
  std::span<const std::uint8_t> stack_;  // RAM from there on
  std::vector<std::uint8_t> kept_;
};

}  // namespace ringvp::platform
