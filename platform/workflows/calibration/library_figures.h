#pragma once

#include "platform/design/technology/technology.h"
#include "platform/workflows/calibration/liberty/cell_library.h"

namespace ringvp::platform {

// A technology without datapaths: the library's own cells, and estimates of the blocks that have no
// twin, brought to the same process and corner.
Technology library_figures(const CellLibrary& library);

}  // namespace ringvp::platform
