#pragma once

#include <string>
#include <vector>

#include "platform/workflows/calibration/calibrator.h"

// What a calibration tells its user. Every error is on operands that the fit did not see.
namespace ringvp::platform {

// A label reads like "butterfly montgomery=0 q=7681".
std::string label_of(const Calibration& calibration);

std::string findings_table(const std::vector<Finding>& findings);
std::string findings_json(const std::vector<Finding>& findings);
// Every error against its energy, and the first datapath's cycles.
std::string findings_svg(const std::vector<Finding>& findings);

}  // namespace ringvp::platform
