#pragma once

#include "models/accelerators/sampler/datapaths/sponge_sampler.h"
#include "models/block/calibration_case.h"

namespace ringvp::models {

CalibrationCase sponge_sampler_case(const SpongeSamplerConfig& config);
std::vector<CalibrationCase> sponge_sampler_grid();

}  // namespace ringvp::models
