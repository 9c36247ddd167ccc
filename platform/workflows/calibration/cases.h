#pragma once

#include <vector>
#include "models/block/calibration_case.h"
#include "platform/design/design.h"

namespace ringvp::platform {

// The datapaths of a design's blocks.
std::vector<models::CalibrationCase> cases_of(const Design& design);

// All that a technology file is made of.
std::vector<models::CalibrationCase> calibration_grid();

}  // namespace ringvp::platform
