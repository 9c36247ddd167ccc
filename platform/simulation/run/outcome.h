#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/simulation/host/debug_info.h"
#include "traces/energy.h"

namespace ringvp::platform {

struct Exit {
  enum class Reason { exit, until, limit, trap, deadlock, interrupted, hardware };
  static constexpr std::array<std::string_view, 7> kReasonNames = {
      "exit", "until", "limit", "trap", "deadlock", "interrupted", "hardware"};

  static constexpr int kLimitStatus = 124;
  static constexpr int kStuckStatus = 125;

  Reason reason = Reason::exit;
  int code = 0;             // the firmware's own, or the status that stands for the reason
  std::string explanation;  // unless the firmware or `until` ended the run
  std::vector<SourcePlace> backtrace;
  std::uint32_t cause = 0;  // of a trap, as in `mcause`

  // For the process. A failure never becomes 0.
  [[nodiscard]] int status() const { return code != 0 && code % 256 == 0 ? 1 : code & 255; }
  // One line on a run that did not succeed.
  [[nodiscard]] std::string failure() const {
    if (reason == Reason::exit) return "the firmware exited with status " + std::to_string(code);
    return explanation;
  }
};

struct Warning {
  std::string message;
  std::optional<Cycles> cycle;         // of the first time; none for a warning about the design
  std::vector<SourcePlace> backtrace;  // likewise
  std::uint64_t count = 1;
};

// All finished executions of a region.
struct RegionTotals {
  std::string name;
  std::uint64_t count = 0;
  Cycles min_cycles = kNever;
  Cycles max_cycles = 0;
  std::uint32_t stack_bytes = 0;  // from the top of the stack that an execution began on
  traces::Activity activity;
};

struct Outcome {
  Exit exit;
  traces::Activity activity;
  std::vector<RegionTotals> regions;  // in the order of their first beginning
  std::vector<Warning> warnings;
  std::uint32_t stack_bytes = 0;  // of the deepest stack
  bool translated = false;
};

}  // namespace ringvp::platform
