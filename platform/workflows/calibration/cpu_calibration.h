#pragma once

#include "platform/workflows/calibration/finding.h"
#include "platform/workflows/calibration/gates/synthesis.h"

namespace ringvp::platform {

// Runs the calibration programs on Ibex's gates and on the model, and fits the one to the other.
// The result becomes the `ibex` of `technology`. Throws InputError or NetlistMismatch.
Finding calibrate_cpu(const IbexSynthesis& ibex, const CellLibrary& library,
                      const Technology* other, const ToolFolder& folder, Technology& technology);

}  // namespace ringvp::platform
