#pragma once

#include <vector>
#include "models/block/calibration_case.h"
#include "platform/design/design.h"

namespace ringvp::platform {

// The datapaths of a design's blocks.
std::vector<models::CalibrationCase> cases_of(const Design& design);

// All that a technology file is made of.
std::vector<models::CalibrationCase> calibration_grid();

// The design as its whole export is simulated: with clock gates, and memory that never waits.
Design for_whole_calibration(const Design& design);

// Small designs that together have every kind of control logic, each in several sizes.
std::vector<Design> subsystem_grid();

}  // namespace ringvp::platform
