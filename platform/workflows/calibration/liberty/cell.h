#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "platform/workflows/calibration/liberty/truth_table.h"

// What calibration needs of a Liberty cell, in ns, pF, pJ and nW whatever its own units are.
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
  // This is a function of the inputs, and in a flip-flop also of `kState`.
  TruthTable function;
  std::vector<InternalEnergy> energies;
  std::vector<TimingArc> arcs;
};

// A flip-flop's state stands in its functions as a last input.
inline constexpr std::size_t kState = kInputTables.size() - 1;

struct LibraryCell {
  struct FlipFlop {
    std::size_t clock, data;
    TruthTable next;           // the state after a rising edge
    TruthTable clear, preset;  // These act without the clock, and `clear` wins.
  };
  // Its output has the clock's next pulse if `enable` is high before it.
  struct ClockGate {
    std::size_t clock, enable;
  };

  std::string name;
  double area = 0;
  double leakage_nw = 0;
  bool usable = true;  // by synthesis
  std::optional<FlipFlop> flip_flop;
  std::optional<ClockGate> clock_gate;
  bool is_latch = false;  // Its inputs are the enable and then the data.
  std::vector<InputPin> inputs;
  std::vector<OutputPin> outputs;

  [[nodiscard]] bool is_logic() const { return !flip_flop && !clock_gate && !is_latch; }
  [[nodiscard]] bool computes(std::size_t operands, TruthTable function) const {
    return is_logic() && inputs.size() == operands && outputs.size() == 1 &&
           outputs[0].function == function;
  }
};

// The mean energy inside a cell of one edge on a pin.
inline double internal_pj(const std::vector<InternalEnergy>& energies, Edge edge, double slew,
                          double load) {
  double sum = 0;
  for (const InternalEnergy& energy : energies)
    sum += energy.weight * energy.pj[edge].at(slew, load);
  return sum;
}

}  // namespace ringvp::platform
