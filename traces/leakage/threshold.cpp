#include "traces/leakage/threshold.h"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace ringvp::traces {

double t_threshold(std::uint64_t samples, std::uint64_t executions) {
  const double rate = -std::expm1(std::log1p(-kFalseAlarmRate) / static_cast<double>(samples));
  const boost::math::students_t distribution(static_cast<double>(executions - 2));
  return quantile(complement(distribution, rate / 2));
}

}  // namespace ringvp::traces
