#pragma once

#include <string>
#include <string_view>

#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// The answer to GDB's `monitor COMMAND`.
std::string monitor_text(Simulation& simulation, std::string_view command);

}  // namespace ringvp::platform
