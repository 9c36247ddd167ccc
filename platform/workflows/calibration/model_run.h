#pragma once

#include <map>

#include "platform/chip/control_logic.h"
#include "platform/workflows/export/bus_recording.h"

namespace ringvp::platform {

// A run of the bundled firmware on the model, with all that replaying it at gate level takes.
struct ModelRun {
  // What the model has counted of one component.
  struct Counts {
    double busy_cycles = 0;
    double activity = 0, events = 0;  // as in ControlLogic
    double dynamic_pj = 0;
  };
  struct Region {
    std::string name;
    Cycles first = 0, end = 0;
    std::map<std::string, Counts> components;
  };

  std::vector<std::pair<std::string, std::string>> sources;  // each file's name and text
  std::vector<ControlLogic> logic;
  BusTraffic traffic;
  std::vector<Region> regions;  // in which an accelerator works
};

// Each design is run with one seed for training, and with another for judging.
struct ModelRuns {
  std::string label;
  ModelRun training, judging;
};

// This starts processes, so no other thread may be running. Throws InputError.
std::vector<ModelRuns> run_models(const std::vector<Design>& designs, unsigned jobs);

}  // namespace ringvp::platform
