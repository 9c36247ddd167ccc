#pragma once

#include "models/subsystem/subsystem.h"
#include "platform/design/design.h"

namespace ringvp::platform {

// A component's logic in the exported RTL, apart from its datapaths' twins and its memories: its
// registers, sequencer and multiplexers. It is calibrated and interpolated as a twin is.
struct ControlLogic {
  static constexpr const char* kActivity = "moving";
  static constexpr const char* kEvents = "events";

  std::string component;
  models::LogicSize size;
  unsigned slices = 1;  // Logic for very many banks counts as an array of so many alike.

  // Its signal `kActivity` is priced for each toggle of the controller's or the CPU's bus wires, or
  // for each access to polynomial RAM, and `kEvents` for each event that the controller counts. Any
  // other block pays only by the busy cycle.
  [[nodiscard]] models::Declaration declaration() const;
};

// The blocks come first, then any polynomial RAM, and then the bus. It is empty without blocks.
std::vector<ControlLogic> control_logic_of(const models::Subsystem& subsystem,
                                           const Design& design);

}  // namespace ringvp::platform
