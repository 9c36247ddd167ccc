#pragma once

#include "models/block/calibration_case.h"
#include "models/lattice/ring.h"

namespace ringvp::models {

CalibrationCase field_packer_case(Ring ring, unsigned lanes);
CalibrationCase hint_coder_case();
std::vector<CalibrationCase> packer_grid();

}  // namespace ringvp::models
