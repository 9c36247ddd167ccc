#pragma once

#include "platform/simulation/debug/profile.h"

namespace ringvp::platform {

std::string callgrind_text(const Profile& profile, const Simulation& simulation);
// Gives a table of the functions that take the most cycles themselves.
std::string top_functions(const Profile& profile, const Simulation& simulation);

}  // namespace ringvp::platform
