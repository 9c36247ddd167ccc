#pragma once

#include "models/accelerators/keccak/datapaths/keccak_datapath.h"
#include "models/block/calibration_case.h"

namespace ringvp::models {

CalibrationCase keccak_case(unsigned rounds);

}  // namespace ringvp::models
