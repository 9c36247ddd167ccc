#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace ringvp::platform {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Gives the natural logarithm of a sum from those of its terms.
inline double log_sum(double a, double b) {
  const auto [smaller, larger] = std::minmax(a, b);
  return std::isinf(smaller) ? larger : larger + std::log1p(std::exp(smaller - larger));
}

}  // namespace ringvp::platform
