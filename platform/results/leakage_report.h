#pragma once

#include <optional>
#include <string>
#include "platform/base/json.h"
#include "platform/simulation/acquisition/leakage_checks.h"

namespace ringvp::platform {

// The verdicts of the checks that were made, for programs and for people.
struct LeakageReport {
  bool leaks = false;
  std::vector<std::string> unsure;  // why a check that found nothing could not have
  json::object record;              // This is all of `leakage`'s report but the schema.
  std::string text;
  std::optional<PowerVerdict> power;
};

// Throws InputError if there were too few executions to make a check at all.
LeakageReport leakage_report(Simulation& simulation, const Acquisition& acquisition,
                             const LeakageChecks& tests);

LeakageReport whole_run_report(const Simulation& simulation, const SecretCheck& secrets,
                               const Exit& exit);

// Draws the power check's t over time, as SVG.
std::string leakage_plot(const Simulation& simulation, const Acquisition& acquisition,
                         const PowerVerdict& verdict);

}  // namespace ringvp::platform
