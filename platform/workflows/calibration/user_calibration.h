#pragma once

#include "platform/design/design.h"
#include "platform/simulation/run/workload.h"
#include "platform/workflows/calibration/finding.h"

namespace ringvp::platform {

struct UserCalibration {
  std::vector<Finding> findings;  // one for each of the design's own blocks
  std::vector<std::string> warnings;
};

// Records what the workload does to each of the design's own blocks, replays that on its netlist,
// and fits a weight for each net. A run with the next seed judges the fit. This starts processes,
// so no other thread may be running. Throws InputError or NetlistMismatch.
UserCalibration calibrate_user_blocks(const Design& design, const Workload& workload,
                                      const CellLibrary& library, const Technology* other,
                                      const std::filesystem::path& keep, unsigned jobs);

}  // namespace ringvp::platform
