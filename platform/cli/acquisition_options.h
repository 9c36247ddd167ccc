#pragma once

#include "platform/cli/command.h"
#include "platform/simulation/acquisition/acquisition.h"

// What `capture` and `leakage` share.
namespace ringvp::platform {

// --region and --count, then `own`, then the rest.
std::vector<Option> acquisition_options(bool needs_region, const std::vector<Option>& own);

// The bundled firmware, given no arguments, runs the region's campaign.
Workload acquisition_workload(const Arguments& arguments, const Design& design);
// All but the split, the limit on samples and the callback.
AcquisitionPlan plan_from(const Arguments& arguments, const Simulation& simulation);

// Prints the warnings, and why the run ended early if it did. Returns the exit status for that.
int explain_end(const Outcome& outcome, const Acquisition& acquisition, const std::string& result);

}  // namespace ringvp::platform
