#pragma once

#include <map>
#include <string>
#include <vector>

#include "platform/workflows/calibration/liberty/cell_library.h"

namespace ringvp::platform {

// Nets 0 and 1 are those constants.
using Net = std::size_t;

struct Instance {
  const LibraryCell* cell;
  std::vector<Net> inputs, outputs;  // in the order of the cell's pins
};

struct Netlist {
  // A piece of the exported accelerators. Any other netlist has one part.
  struct Part {
    enum class Kind { top, control, twin, memory };

    std::string component;
    Kind kind = Kind::top;

    bool operator==(const Part&) const = default;
  };
  // An instance of `ringvp_ram`. Its pins are also among the netlist's inputs and outputs.
  struct Memory {
    unsigned words;
    bool has_two_ports;
    std::vector<Net> read, read_address, read_data, write, write_address, write_data;
  };

  std::size_t nets = 2;
  std::vector<Instance> instances;
  Net clock = 0;
  std::map<std::string, std::vector<Net>> inputs, outputs;  // bit 0 first; without the clock
  std::vector<Memory> memories;
  std::vector<Part> parts = {{}};
  std::map<Net, unsigned> owners;  // A net that is not here belongs to the first part.

  [[nodiscard]] unsigned part_of(Net net) const {
    return owners.contains(net) ? owners.at(net) : 0;
  }
};

// Takes the top module of Yosys's JSON. Each net with too many loads gets a
// tree of buffers, and that includes the clock.
Netlist read_netlist(const std::string& json_text, const CellLibrary& library,
                     const std::string& clock = "clk");

// An instance that passes the clock on: a buffer or a clock gate.
struct ClockStage {
  Net from, to;
  Net enable;  // the constant 1 for a buffer
};

// Each stage comes after the one that feeds it. Throws InputError if logic makes a clock.
std::vector<ClockStage> clock_tree_of(const Netlist& netlist);

// Gives the module `top`, in which net 7 is `n7`.
std::string verilog_of(const Netlist& netlist);

}  // namespace ringvp::platform
