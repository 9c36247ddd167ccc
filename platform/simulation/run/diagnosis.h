#pragma once

#include <string>

#include "platform/simulation/run/simulation.h"

// Why a run cannot go on, in the firmware engineer's terms.
namespace ringvp::models {
class Accelerator;
}  // namespace ringvp::models

namespace ringvp::platform {

// Gives nothing unless the trap is of an instruction that another design would have.
std::optional<std::string> explain_lack(const Design& design, const models::Trap& trap);
std::string name_cause(Simulation& simulation, const models::Trap& trap);
std::string explain_trap(Simulation& simulation, const models::Trap& trap);
std::string explain_sleep(Simulation& simulation);
std::string explain_missing_region(const Program& program, const std::string& name);

// One line on a block: idle, busy or done, and its errors.
std::string describe(const models::Accelerator& block);

}  // namespace ringvp::platform
