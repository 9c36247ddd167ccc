#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platform/workflows/calibration/truth_table.h"

// What calibration needs of a Liberty file, in ns, pF, pJ and nW whatever its own units are.
namespace ringvp::platform {

enum Edge : std::size_t { kRise, kFall };
template <typename Value>
using ByEdge = std::array<Value, 2>;

// Interpolates, and extrapolates, over the input's slew and the load. A setup time has the clock's
// slew in place of the load. An empty table is 0.
struct LookupTable {
  std::vector<double> slews, loads;
  std::vector<double> values;  // a row for each slew

  [[nodiscard]] double at(double slew, double load) const;
};

// One internal_power group. Groups that differ only in their condition share a weight of 1.
struct InternalEnergy {
  ByEdge<LookupTable> pj;
  double weight = 1;
};

struct TimingArc {
  std::size_t input;
  bool follows, inverts;  // which edges of the output an edge of the input can cause
  ByEdge<LookupTable> delay, slew;
};

struct InputPin {
  std::string name;
  double capacitance_pf;
  std::vector<InternalEnergy> energies;
  ByEdge<LookupTable> setup;
};

struct OutputPin {
  std::string name;
  // This is a function of the inputs; in a flip-flop, of the value that it took at its data pin.
  TruthTable function;
  std::vector<InternalEnergy> energies;
  std::vector<TimingArc> arcs;
};

struct LibraryCell {
  struct FlipFlop {
    std::size_t clock, data;
  };

  std::string name;
  double area = 0;
  double leakage_nw = 0;
  bool usable = true;  // by synthesis
  std::optional<FlipFlop> flip_flop;
  std::vector<InputPin> inputs;
  std::vector<OutputPin> outputs;
};

// The mean energy inside a cell of one edge on a pin.
double internal_pj(const std::vector<InternalEnergy>& energies, Edge edge, double slew,
                   double load);

struct CellLibrary {
  std::string name;
  std::string text;  // the file, for the synthesiser
  double volts;
  // Gates and rising-edge flip-flops; latches, pads and the like are left out.
  std::map<std::string, LibraryCell> cells;
  std::string nand, buffer, flip_flop;  // the smallest of each; the NAND is one gate equivalent
  double typical_slew_ns;  // of that NAND driving four more: the slew of clock and inputs
};

// Throws InputError if the file is no Liberty file, or lacks what calibration needs.
CellLibrary read_cell_library(const std::string& path);

}  // namespace ringvp::platform
