#pragma once

#include "platform/base/json.h"
#include "platform/design/design_analysis.h"
#include "platform/simulation/run/simulation.h"

// The records that every command's JSON is made of.
namespace ringvp::platform {

// The record is nested as the TOML file is.
json::object design_record(const Design& design);
json::object corner_record(const Corner& corner);
// The record's fields are the dotted keys.
json::object settings_record(const Settings& settings);
// The record leaves out the analysis's warnings.
json::object analysis_record(const Analysis& analysis);

// This is all of `analyze`'s report but the schema.
json::object analyze_record(const Design& design, const Analysis& analysis);
// Gives the name, the description and the keys of each bundled design.
json::array bundled_designs_record();
// The record has a field for each region, under its name.
json::object regions_record(const Simulation& simulation, const Outcome& outcome);
json::object memory_record(const Program& program, const Outcome& outcome);
// All of `run`'s report but the schema.
json::object run_record(const Simulation& simulation, const Outcome& outcome);

}  // namespace ringvp::platform
