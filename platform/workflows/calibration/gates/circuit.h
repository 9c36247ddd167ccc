#pragma once

#include <vector>

#include "platform/workflows/calibration/gates/netlist.h"

namespace ringvp::platform {

// What a netlist costs, from its library's tables at each net's own load and slew. There is no
// layout: wires are those of the library's wire-load model, and the clock has no skew.
struct Circuit {
  // Each net has its driver's delay, and all the energy that an edge costs.
  std::vector<ByEdge<double>> delay_ns, edge_pj;
  std::vector<ClockStage> clock_tree;
  double clock_pj = 0;  // a whole cycle of the clock tree, with every gate open
  double area_ge = 0;
  double leakage_nw = 0;
  double critical_path_ns = 0;  // from clock or input to a flip-flop's setup, or to an output

  [[nodiscard]] double pulse_pj(Net net) const { return edge_pj[net][kRise] + edge_pj[net][kFall]; }
};

Circuit analyse_circuit(const Netlist& netlist, const CellLibrary& library);

}  // namespace ringvp::platform
