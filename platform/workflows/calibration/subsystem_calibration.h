#pragma once

#include "platform/base/tool_folder.h"
#include "platform/workflows/calibration/finding.h"
#include "platform/workflows/calibration/model_run.h"

namespace ringvp::platform {

// The dynamic energy of a whole export in one region, at gate level and by another technology.
struct WholeCheck {
  std::string design, region;
  double gates_pj = 0;     // of the netlist
  double memories_pj = 0;  // The netlist's accesses have the technology's prices.
  double model_pj = 0;

  [[nodiscard]] double error() const { return model_pj / (gates_pj + memories_pj) - 1; }
};

struct SubsystemFindings {
  std::vector<Finding> findings;   // one for each component's control logic
  std::vector<WholeCheck> checks;  // These need the other technology.
};

// Synthesises the whole export, and replays both runs on it. If `other` is given, they must have
// been priced by it. Throws InputError or NetlistMismatch.
SubsystemFindings calibrate_subsystem(const ModelRuns& runs, const CellLibrary& library,
                                      const Technology* other, const ToolFolder& folder);

}  // namespace ringvp::platform
