#pragma once

#include <memory>

#include "platform/cli/command.h"
#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

class TraceFiles;

// trace, trace-region, components, window.
Option trace_option(const std::string& name);

// The part of `run` that those options ask for. Make it before the run.
class RunTraces {
 public:
  RunTraces(Simulation& simulation, const Arguments& arguments);
  ~RunTraces();

  // A paragraph on mean and peak power. Empty if none was measured.
  [[nodiscard]] std::string summary() const;
  void commit(const Outcome& outcome);

 private:
  std::string subject_;
  Cycles window_ = 1;
  std::unique_ptr<TraceFiles> files_;
};

}  // namespace ringvp::platform
