#pragma once

#include <vector>

#include "platform/simulation/run/workload.h"
#include "platform/workflows/reproduce/figures.h"

namespace ringvp::platform {

// Our value of each figure. Each design that a figure needs simulated runs once. Throws InputError
// if a run fails or is interrupted.
std::vector<double> recompute(const std::vector<PublishedFigure>& figures, const Workload& workload,
                              unsigned jobs, bool quiet);

}  // namespace ringvp::platform
