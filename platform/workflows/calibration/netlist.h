#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/block/calibration_case.h"
#include "platform/workflows/calibration/calibration_folder.h"
#include "platform/workflows/calibration/cell_library.h"

namespace ringvp::platform {

// Nets 0 and 1 are those constants.
using Net = std::size_t;

struct Instance {
  const LibraryCell* cell;
  std::vector<Net> inputs, outputs;  // in the order of the cell's pins
};

struct Netlist {
  std::size_t nets = 2;
  std::vector<Instance> instances;
  Net clock = 0;
  std::map<std::string, std::vector<Net>> inputs, outputs;  // bit 0 first; without the clock
};

// Maps a datapath's twin to the library, which must be `cells.lib` in the folder's parent.
Netlist synthesise(const models::CalibrationCase& tested, const CellLibrary& library,
                   const CalibrationFolder& folder);

}  // namespace ringvp::platform
