#include "platform/workflows/study/pareto.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace ringvp::platform {
namespace {

// Gives values that are nearly equal one value. A tolerance in each comparison would let points
// beat each other in a circle.
void merge_near_values(std::vector<Scores>& points, std::size_t objective) {
  std::vector<double*> values;
  values.reserve(points.size());
  for (Scores& scores : points) values.push_back(&scores[objective]);
  std::ranges::sort(values, {}, [](const double* value) { return *value; });
  double previous = *values[0];
  for (std::size_t i = 1; i < values.size(); ++i) {
    const double value = *values[i];
    const double size = std::min(std::abs(value), std::abs(previous));
    if (value - previous < kParetoTolerance * size) *values[i] = *values[i - 1];
    previous = value;
  }
}

}  // namespace

// In lexicographic order, only an earlier point can beat a later one, and if any does, so does one
// on the front.
std::vector<std::size_t> pareto_front(std::vector<Scores> points) {
  for (std::size_t i = 0; !points.empty() && i < points[0].size(); ++i)
    merge_near_values(points, i);
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    return points[a] != points[b] ? points[a] < points[b] : a < b;
  });

  std::vector<std::size_t> front;
  for (const std::size_t index : order) {
    const auto covers = [&](std::size_t other) {
      return std::ranges::equal(points[other], points[index], std::less_equal<>());
    };
    const bool tied = !front.empty() && points[front.back()] == points[index];
    if (tied || std::none_of(front.rbegin(), front.rend(), covers)) front.push_back(index);
  }
  return front;
}

}  // namespace ringvp::platform
