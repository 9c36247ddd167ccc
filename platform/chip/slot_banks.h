#pragma once

#include "models/subsystem/subsystem.h"
#include "platform/design/design.h"

namespace ringvp::platform {

// How each polynomial is spread over memories, so that every port gets its coefficients at once.
struct SlotBanks {
  unsigned count = 1;
  bool skewed = false;         // as the RTL's `bank_router` describes
  bool has_two_ports = false;  // A bank may be read and written in one cycle.
  bool of_flops = false;
};

// Without DMA only the CPU reaches the accelerators, a word at a time.
unsigned beat_bits(const Design& design);

SlotBanks slot_banks(const models::Subsystem& subsystem, const Design& design);

}  // namespace ringvp::platform
