#pragma once

#include <optional>

#include "platform/design/technology/technology.h"
#include "platform/workflows/calibration/liberty/tables.h"

namespace ringvp::platform {

// Gives nothing unless the cell is a RAM whose clock pin has the energy of an access. The area is
// in the library's unit.
std::optional<Macro> read_macro(const LibertyGroup& cell, const LibertyTables& tables,
                                double volts);

}  // namespace ringvp::platform
