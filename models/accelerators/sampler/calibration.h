#pragma once

#include "models/accelerators/sampler/datapaths/sampler_datapath.h"
#include "models/block/calibration_case.h"

namespace ringvp::models {

CalibrationCase sampler_case(const SamplerConfig& config);
// The bundled designs' samplers that are small enough, and the sizes between and around them.
std::vector<CalibrationCase> sampler_grid();

}  // namespace ringvp::models
