#pragma once

#include <vector>

#include "models/lattice/ring.h"

namespace ringvp::models {

// Whether x^n + 1 splits: n is a power of two, and q a prime that is 1 modulo 2n.
bool has_transform(Ring ring);

// The q closest to the ring's for which its n has a transform.
unsigned nearest_transform_modulus(Ring ring);

// The constants of a negacyclic transform of `points` points, which the modulus must allow.
class Roots {
 public:
  Roots(unsigned points, unsigned q);

  // The power of the smallest psi with psi^points = -1. The exponent may be negative.
  [[nodiscard]] Coefficient power(int exponent) const {
    return powers_[static_cast<unsigned>(exponent) & (powers_.size() - 1)];
  }
  // psi^-j / points: what turns a cyclic inverse transform into the negacyclic one.
  [[nodiscard]] Coefficient untwist(unsigned j) const;

 private:
  unsigned q_;
  std::vector<Coefficient> powers_;
};

// The low `bits` bits of a value, in the opposite order.
constexpr unsigned reverse_bits(unsigned value, unsigned bits) {
  unsigned reversed = 0;
  for (unsigned i = 0; i < bits; ++i) reversed = reversed << 1 | (value >> i & 1);
  return reversed;
}

}  // namespace ringvp::models
