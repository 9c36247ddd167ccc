#pragma once

#include <vector>

namespace ringvp::platform {

// A point's value of each objective, signed so that less is better. A missing value is infinity.
using Scores = std::vector<double>;

// Values that differ by no more than this part of their size are equal. It is far above the
// rounding of a figure, and far below its accuracy.
inline constexpr double kParetoTolerance = 1e-9;

// The points of which no other is as good in every objective and better in one, in the order of
// their scores.
std::vector<std::size_t> pareto_front(std::vector<Scores> points);

}  // namespace ringvp::platform
