#include "models/accelerators/multiplier/datapaths/roots.h"

namespace ringvp {
namespace {

bool is_prime(unsigned value) {
  for (unsigned divisor = 2; divisor * divisor <= value; ++divisor) {
    if (value % divisor == 0) return false;
  }
  return value >= 2;
}

unsigned smallest_root_of_minus_one(unsigned points, unsigned q) {
  for (unsigned root = 2;; ++root) {
    unsigned power = root;
    for (unsigned order = 1; order < points; order *= 2) power = power * power % q;
    if (power == q - 1) return root;
  }
}

}  // namespace

bool has_transform(Ring ring) {
  return std::has_single_bit(ring.n) && ring.q % (2 * ring.n) == 1 && is_prime(ring.q);
}

unsigned nearest_transform_modulus(Ring ring) {
  for (unsigned distance = 0;; ++distance) {
    for (const unsigned q : {ring.q - distance, ring.q + distance}) {
      if (q >= 64 && q <= 65535 && has_transform({ring.n, q})) return q;
    }
  }
}

Roots::Roots(unsigned points, unsigned q) : q_(q), powers_(2 * points, 1) {
  const unsigned root = smallest_root_of_minus_one(points, q);
  for (std::size_t i = 1; i < powers_.size(); ++i) powers_[i] = powers_[i - 1] * root % q;
}

Coefficient Roots::untwist(unsigned j) const {
  // points divides q - 1, so its inverse is -(q - 1) / points.
  const unsigned inverse = q_ - (q_ - 1) / (powers_.size() / 2);
  return power(-static_cast<int>(j)) * inverse % q_;
}

}  // namespace ringvp
