#pragma once

#include <string>

#include "platform/workflows/calibration/liberty/cell_library.h"

namespace ringvp::platform {

// A Liberty file of just the cells that synthesis may use, in the plain form that Yosys reads.
std::string mapping_library(const CellLibrary& library);

}  // namespace ringvp::platform
