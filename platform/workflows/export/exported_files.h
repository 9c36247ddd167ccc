#pragma once

#include "platform/base/new_files.h"
#include "platform/design/design.h"
#include "platform/workflows/export/user_rtl.h"

namespace ringvp::platform {

// What goes with the sources: their list, constraints, header, README, design and test bench.
Files companions_of(const Files& sources, const Design& design, const UserRtl& users);

}  // namespace ringvp::platform
