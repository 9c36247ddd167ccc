#pragma once

#include "platform/workflows/calibration/finding.h"
#include "platform/workflows/calibration/gates/synthesis.h"

namespace ringvp::platform {

struct CpuFinding {
  CpuCalibration calibration;
  Finding finding;
};

// Runs the calibration programs on Ibex's gates and on the model, and fits the one to the other.
// Throws InputError or NetlistMismatch.
CpuFinding calibrate_cpu(const IbexSynthesis& ibex, models::CpuVariant variant,
                         const CellLibrary& library, const Technology* other,
                         const ToolFolder& folder);

}  // namespace ringvp::platform
