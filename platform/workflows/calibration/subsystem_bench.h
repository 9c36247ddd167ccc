#pragma once

#include "platform/workflows/calibration/gates/simulator.h"
#include "platform/workflows/calibration/model_run.h"

namespace ringvp::platform {

// What a netlist of the exported accelerators does in one region.
struct RegionAtGates {
  struct MemoryUse {
    double reads = 0, writes = 0, pin_toggles = 0;
  };

  std::vector<GateSimulator::Spent> parts;  // as in Netlist::parts
  std::vector<double> in_accesses_pj;       // of each part's energy, that in APB's cycles
  std::vector<MemoryUse> memories;          // as in Netlist::memories
};

// Replays a run whose memory has no wait states, and gives each of its regions. Throws
// NetlistMismatch unless every read, beat and interrupt is the model's.
std::vector<RegionAtGates> replay(const Netlist& netlist, const Circuit& circuit,
                                  const ModelRun& run);

}  // namespace ringvp::platform
