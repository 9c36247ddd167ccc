#pragma once

#include "platform/workflows/calibration/finding.h"
#include "platform/workflows/calibration/gates/simulator.h"
#include "platform/workflows/calibration/gates/synthesis.h"

namespace ringvp::platform {

// Runs one cycle with the frame's inputs, and gives its energy. Throws NetlistMismatch.
double simulate_frame(GateSimulator& gates, const Netlist& netlist, const models::Frame& frame);

// Synthesises, simulates and fits one twin. `other` is a technology to judge as well, or null.
Finding calibrate_datapath(const models::CalibrationCase& tested, const CellLibrary& library,
                           const Technology* other, const ToolFolder& folder);

}  // namespace ringvp::platform
