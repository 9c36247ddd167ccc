#pragma once

#include <string>
#include <vector>

#include "platform/workflows/calibration/subsystem_calibration.h"

// What a calibration tells its user. Every error is on operands that the fit did not see.
namespace ringvp::platform {

std::string findings_table(const std::vector<Finding>& findings);
std::string programs_table(const Finding& cpu);
std::string checks_table(const std::vector<WholeCheck>& checks);
std::string findings_json(const std::vector<Finding>& findings,
                          const std::vector<WholeCheck>& checks);
// Every error against its energy, and the first datapath's cycles.
std::string findings_svg(const std::vector<Finding>& findings);

}  // namespace ringvp::platform
