#pragma once

#include "platform/base/new_files.h"
#include "platform/simulation/run/simulation.h"
#include "platform/workflows/export/user_rtl.h"

namespace ringvp::platform {

inline constexpr const char* kTopModule = "ringvp_accelerators";

// The design as its RTL has it: the power switches are the chip's, and stay behind. Throws
// InputError if it cannot be built in RTL.
Design exportable(Design design);

// The SystemVerilog of the simulation's accelerators, in the order in which tools must read it.
Files rtl_sources(Simulation& simulation, const UserRtl& users);

}  // namespace ringvp::platform
