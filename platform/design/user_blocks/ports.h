#pragma once

#include "models/verilog/module.h"
#include "platform/design/user_blocks/elaboration.h"

namespace ringvp::platform {

// Gives the module's port for each name of the interface, unless it is optional and absent. Letter
// case and a common prefix make no difference. Throws InputError.
std::map<std::string, Elaboration::Port> match_ports(const Elaboration& module,
                                                     const models::Interface& interface);

}  // namespace ringvp::platform
