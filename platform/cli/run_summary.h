#pragma once

#include <string>

#include "platform/base/json.h"
#include "platform/simulation/run/run_observer.h"

// What a run says on standard error.
namespace ringvp::platform {

// Prints each warning when it first occurs, and why a run could not go on.
class Messages : public RunObserver {
 public:
  void warned(const Warning& warning) override;
  void finished(const Outcome& outcome) override;
};

// `report` is what `run_record` returns.
std::string run_summary(const json::object& report);

}  // namespace ringvp::platform
