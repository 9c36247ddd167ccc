#pragma once

#include <vector>

#include "platform/workflows/calibration/netlist.h"

namespace ringvp::platform {

// What a netlist costs, from its library's tables at each net's own load and slew. Loads are pins
// alone: there is no layout, and so no wire and no clock tree.
struct Circuit {
  // Each net has its driver's delay, and all the energy that an edge costs.
  std::vector<ByEdge<double>> delay_ns, edge_pj;
  double clock_pj = 0;  // a whole cycle of the clock net
  double area_ge = 0;
  double leakage_nw = 0;
  double critical_path_ns = 0;  // from clock or input to a flip-flop's setup, or to an output
};

Circuit analyse_circuit(const Netlist& netlist, const CellLibrary& library);

}  // namespace ringvp::platform
