#pragma once

#include <functional>

#include "platform/base/json.h"
#include "platform/design/design.h"
#include "platform/simulation/run/workload.h"

namespace ringvp::platform {

// A design to evaluate. It may turn out to be invalid.
struct Point {
  const DesignSource* source;
  Settings settings;
};

// Where no limit is given, a row fails after this many cycles.
inline constexpr Cycles kRowCycleLimit = 10'000'000'000;

// The row of a point that has no result: `failed` for this reason, or else `invalid` for its own.
json::object failed_row(const Point& point, const std::string& reason);

// Runs the workload on each point, and hands over its row of `compare` as each ends. Every row has
// the same fields, null where it is not `ok`. Returns false if interrupted.
bool evaluate(std::size_t count, const std::function<Point(std::size_t index)>& point,
              const Workload& workload, unsigned jobs,
              const std::function<void(std::size_t index, json::object row)>& finished);

}  // namespace ringvp::platform
