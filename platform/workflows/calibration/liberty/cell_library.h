#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platform/design/technology/technology.h"
#include "platform/workflows/calibration/liberty/cell.h"
#include "platform/workflows/calibration/liberty/wire_load.h"

namespace ringvp::platform {

// All that one or more Liberty files offer at one corner.
struct CellLibrary {
  std::string name;  // of the file that has the NAND
  double volts = 0;
  std::optional<double> celsius;
  // Gates, clock gates and rising-edge flip-flops; pads and the like are left out.
  std::map<std::string, LibraryCell> cells;
  std::string nand, buffer, flip_flop;  // the smallest of each; the NAND is one gate equivalent
  // This is the library's own cell, or else one made of its smallest latch and AND gate.
  std::optional<LibraryCell> clock_gate;
  double typical_slew_ns = 0;  // of that NAND driving four more: the slew of clock and inputs
  WireLoads wire_loads;
  std::vector<Macro> macros;
};

// The files may be gzipped. Cells that match a glob of `unwanted` are not used. Throws InputError
// if a file is no Liberty file, or if together they lack what calibration needs.
CellLibrary read_cell_library(const std::vector<std::string>& paths,
                              const std::vector<std::string>& unwanted = {});

}  // namespace ringvp::platform
