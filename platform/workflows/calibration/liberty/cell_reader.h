#pragma once

#include <optional>

#include "platform/workflows/calibration/liberty/tables.h"

namespace ringvp::platform {

// Gives nothing for a cell that calibration cannot model, such as a pad or a three-state buffer.
std::optional<LibraryCell> read_cell(const LibertyGroup& group, const LibertyTables& tables);

}  // namespace ringvp::platform
