#pragma once

#include "models/accelerators/multiplier/datapaths/multiplier_datapath.h"
#include "models/block/calibration_case.h"

namespace ringvp::models {

CalibrationCase multiplier_case(const MultiplierConfig& config);
// The bundled designs' multipliers that are small enough, and the sizes between and around them.
std::vector<CalibrationCase> multiplier_grid();

}  // namespace ringvp::models
