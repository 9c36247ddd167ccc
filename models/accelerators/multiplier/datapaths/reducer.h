#pragma once

#include <bit>
#include <cstdint>

#include "models/lattice/ring.h"

namespace ringvp::models {

constexpr std::uint64_t low_bits(unsigned bits) { return (std::uint64_t{1} << bits) - 1; }

// Requires a < q and b <= q.
constexpr Coefficient add_modulo(unsigned a, unsigned b, unsigned q) {
  return a + b >= q ? a + b - q : a + b;
}

// Reduces the product of a residue and a factor in two pipeline stages, as rtl/reducer.sv does.
// The first takes an estimated multiple of q away; the second corrects the rest.
struct Reducer {
  enum class Method {
    none,        // q is a power of two: the product is cut short
    shift_add,   // q = 7681: the estimate is three shifts, and falls short by at most 3
    barrett,     // the estimate falls short by at most 2
    montgomery,  // gives product / 2^bits modulo q
  };

  Method method;
  unsigned q;
  unsigned bits;         // of a residue
  unsigned factor_bits;  // of the other factor, and of the quotient
  std::uint32_t constant = 0;

  static constexpr Reducer exact(Ring ring, unsigned factor_bits) {
    const unsigned bits = ring.bits();
    if (std::has_single_bit(ring.q)) return {Method::none, ring.q, bits, factor_bits};
    if (ring.q == 7681) return {Method::shift_add, ring.q, bits, factor_bits};
    const auto reciprocal = (std::uint64_t{1} << (bits + factor_bits)) / ring.q;
    return {Method::barrett, ring.q, bits, factor_bits, static_cast<std::uint32_t>(reciprocal)};
  }

  static constexpr Reducer montgomery(Ring ring) {
    std::uint32_t inverse =
        ring.q;  // This is right in 3 bits, and Newton's three steps make that 24.
    for (int step = 0; step < 3; ++step) inverse *= 2 - ring.q * inverse;
    return {Method::montgomery, ring.q, ring.bits(), ring.bits(),
            static_cast<std::uint32_t>(-inverse & low_bits(ring.bits()))};
  }

  [[nodiscard]] constexpr unsigned product_bits() const {
    return method == Method::none ? bits : bits + factor_bits;
  }
  [[nodiscard]] constexpr unsigned rest_bits() const { return bits + 2; }

  [[nodiscard]] constexpr std::uint32_t quotient(std::uint64_t product) const {
    if (method == Method::shift_add) return (product >> 13) + (product >> 17) + (product >> 21);
    if (method == Method::montgomery) return product * constant & low_bits(bits);
    return (product >> (bits - 1)) * constant >> (factor_bits + 1);
  }

  // The result is below 4q.
  [[nodiscard]] constexpr std::uint32_t rest(std::uint64_t product, std::uint32_t quotient) const {
    const std::uint64_t multiple = std::uint64_t{quotient} * q;
    return method == Method::montgomery ? (product + multiple) >> bits : product - multiple;
  }

  [[nodiscard]] constexpr Coefficient residue(std::uint32_t rest) const {
    rest -= rest >= 2 * q ? 2 * q : 0;
    return rest >= q ? rest - q : rest;
  }
};

}  // namespace ringvp::models
