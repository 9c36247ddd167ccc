#pragma once

#include <vector>

#include <stdexcept>
#include "models/block/trial.h"
#include "platform/workflows/calibration/circuit.h"

namespace ringvp::platform {

// An output of the netlist is not what the model says.
class NetlistMismatch : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Simulates the netlist in Icarus Verilog, each gate with its own delay, so that glitches count.
// Gives each frame's energy in pJ, the clock's included. Throws NetlistMismatch.
std::vector<double> simulate_energy(const Netlist& netlist, const Circuit& circuit,
                                    const std::vector<const models::Frame*>& frames,
                                    const CalibrationFolder& folder);

}  // namespace ringvp::platform
