#pragma once

#include <cstdint>

namespace ringvp::traces {

// How often a test may find a leak where there is none.
inline constexpr double kFalseAlarmRate = 1e-5;

// The |t| that any of `samples` samples passes that rarely (Šidák's correction), by Student's
// distribution for at least three executions in all.
double t_threshold(std::uint64_t samples, std::uint64_t executions);

}  // namespace ringvp::traces
