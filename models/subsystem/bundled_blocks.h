#pragma once

#include <vector>
#include "models/block/descriptor.h"

namespace ringvp::models {

// The accelerators of the address map, in the order in which they are built and reported.
const std::vector<BlockDescriptor>& bundled_blocks();

}  // namespace ringvp::models
