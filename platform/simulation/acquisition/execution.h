#pragma once

#include <map>
#include <string>

#include "platform/simulation/acquisition/wire_recorder.h"
#include "traces/power/digitiser.h"

namespace ringvp::platform {

using Attachments = std::map<std::string, std::vector<std::uint8_t>>;

// One finished execution of a region.
struct Execution {
  Cycles cycles = 0;
  Cycles interrupt_cycles = 0;
  Attachments attachments;
  traces::Trace trace;
  std::vector<WireCycle> wires;  // if they were recorded

  [[nodiscard]] std::size_t trace_bytes() const {
    return 2 * trace.total.size() * (1 + trace.parts.size());
  }
  [[nodiscard]] std::size_t bytes() const {
    return sizeof *this + trace_bytes() + wires.size() * sizeof(WireCycle);
  }
};

}  // namespace ringvp::platform
