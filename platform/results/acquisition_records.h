#pragma once

#include "platform/base/json.h"
#include "platform/simulation/acquisition/trace_set_files.h"

namespace ringvp::platform {

// Says what was run, and how it was sampled.
json::object acquisition_record(const Simulation& simulation, const AcquisitionPlan& plan);

// Adds all that is known of a trace set before its first trace is written.
json::object trace_set_plan_record(const Simulation& simulation, const Acquisition& acquisition);

// This is all of `capture`'s report but the schema.
json::object trace_set_record(const Simulation& simulation, const Acquisition& acquisition,
                              const TraceSetFiles& files);

}  // namespace ringvp::platform
