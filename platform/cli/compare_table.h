#pragma once

#include <string>

#include "platform/base/json.h"

namespace ringvp::platform {

struct ComparisonLayout {
  bool is_brief;  // A design then has one line, for its last operation, in 80 columns.
  bool has_period, has_battery;
  bool has_notes;
};

// Gives the rows of `compare` as text for a terminal.
std::string comparison_table(const json::array& rows, ComparisonLayout layout);

}  // namespace ringvp::platform
