#include "models/accelerators/multiplier/datapaths/roots.h"
#include <algorithm>

namespace ringvp::models {
namespace {

bool is_prime(unsigned value) {
  for (unsigned divisor = 2; divisor * divisor <= value; ++divisor) {
    if (value % divisor == 0) return false;
  }
  return value >= 2;
}

unsigned smallest_root_of_minus_one(unsigned points, unsigned q) {
  for (unsigned root = 2;; ++root) {
    std::uint64_t power = root;
    for (unsigned order = 1; order < points; order *= 2) power = power * power % q;
    if (power == q - 1) return root;
  }
}

}  // namespace

bool has_transform(Ring ring) {
  return std::has_single_bit(ring.n) && ring.q % (2 * ring.n) == 1 && is_prime(ring.q);
}

unsigned nearest_transform_modulus(Ring ring) {
  // The answer must fit in as many bytes as the question.
  const unsigned limit = 1U << std::min(8 * ring.coefficient_bytes(), Ring::kMostBits);
  for (unsigned distance = 0;; ++distance) {
    for (const unsigned q : {ring.q - distance, ring.q + distance}) {
      if (q >= 64 && q < limit && has_transform({ring.n, q})) return q;
    }
  }
}

Roots::Roots(unsigned points, unsigned q) : q_(q), powers_(2 * points, 1) {
  const unsigned root = smallest_root_of_minus_one(points, q);
  for (std::size_t i = 1; i < powers_.size(); ++i)
    powers_[i] = std::uint64_t{powers_[i - 1]} * root % q;
}

Coefficient Roots::untwist(unsigned j) const {
  // points divides q - 1, so its inverse is -(q - 1) / points.
  const std::uint64_t inverse = q_ - (q_ - 1) / (powers_.size() / 2);
  return power(-static_cast<int>(j)) * inverse % q_;
}

}  // namespace ringvp::models
