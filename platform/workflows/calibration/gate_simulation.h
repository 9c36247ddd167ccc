#pragma once

#include <vector>

#include "platform/workflows/calibration/circuit.h"
#include "platform/workflows/calibration/stimulus.h"

namespace ringvp {

// Simulates the netlist in Icarus Verilog, each gate with its own delay, so that glitches count.
// Gives each frame's energy in pJ, the clock's included. Throws NetlistMismatch.
std::vector<double> simulate_energy(const Netlist& netlist, const Circuit& circuit,
                                    const std::vector<const Frame*>& frames,
                                    const Workshop& workshop);

}  // namespace ringvp
