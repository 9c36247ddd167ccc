#pragma once

#include "platform/base/new_files.h"
#include "platform/design/design.h"

namespace ringvp::platform {

// What goes with the sources: their list, constraints, header, README, design and test bench.
Files companions_of(const Files& sources, const Design& design);

}  // namespace ringvp::platform
