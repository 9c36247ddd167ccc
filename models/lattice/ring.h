#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace ringvp::models {

// A residue in [0, q). Noise of -1 is q - 1.
using Coefficient = std::uint32_t;
using Polynomial = std::span<Coefficient>;
using ConstPolynomial = std::span<const Coefficient>;

// Zq[x] / (x^n + 1), with n a multiple of 8 from 16 to 1024 and q from 64 to 2^24.
struct Ring {
  static constexpr unsigned kMostBits = 24;

  unsigned n;
  unsigned q;

  [[nodiscard]] constexpr unsigned bits() const { return std::bit_width(q - 1); }
  // In memory a coefficient is a little-endian halfword if it fits, and otherwise a word.
  [[nodiscard]] constexpr unsigned coefficient_bytes() const { return bits() <= 16 ? 2 : 4; }
  [[nodiscard]] constexpr unsigned polynomial_bytes() const { return n * coefficient_bytes(); }
  [[nodiscard]] constexpr Coefficient load(std::span<const std::uint8_t> memory,
                                           std::size_t index) const {
    const std::uint8_t* bytes = &memory[index * coefficient_bytes()];
    const Coefficient low = bytes[0] | bytes[1] << 8;
    return coefficient_bytes() == 2 ? low : low | bytes[2] << 16 | Coefficient{bytes[3]} << 24;
  }
  constexpr void store(std::span<std::uint8_t> memory, std::size_t index, Coefficient value) const {
    for (unsigned byte = 0; byte < coefficient_bytes(); ++byte)
      memory[index * coefficient_bytes() + byte] = value >> 8 * byte;
  }
  [[nodiscard]] constexpr unsigned packed_bytes(unsigned coefficients) const {
    return coefficients * bits() / 8;
  }

  // The representative in [-floor(q/2), ceil(q/2)).
  [[nodiscard]] constexpr int centre(Coefficient value) const {
    return static_cast<int>(value) - (value < (q + 1) / 2 ? 0 : static_cast<int>(q));
  }
  [[nodiscard]] constexpr Coefficient residue(std::int64_t value) const {
    const std::int64_t modulus = q;
    return static_cast<Coefficient>((value % modulus + modulus) % modulus);
  }
};

// How a small operand is held: any residue, sign and magnitude, or a single bit.
struct SmallFormat {
  enum class Kind { residue, sign_magnitude, bit };
  Kind kind = Kind::residue;
  unsigned magnitude_bits = 0;

  [[nodiscard]] constexpr unsigned bits(Ring ring) const {
    if (kind == Kind::residue) return ring.bits();
    return kind == Kind::bit ? 1 : magnitude_bits + 1;
  }
  [[nodiscard]] constexpr int max(Ring ring) const {
    if (kind == Kind::residue) return static_cast<int>((ring.q - 1) / 2);
    return kind == Kind::bit ? 1 : (1 << magnitude_bits) - 1;
  }
  [[nodiscard]] constexpr int min(Ring ring) const {
    if (kind == Kind::residue) return -static_cast<int>(ring.q / 2);
    return kind == Kind::bit ? 0 : -max(ring);
  }
  // What is left of a value: its sign and the low bits of its magnitude, or its lowest bit.
  [[nodiscard]] constexpr Coefficient narrow(Ring ring, Coefficient value) const {
    if (kind == Kind::residue) return value;
    if (kind == Kind::bit) return value & 1;
    const int centred = ring.centre(value);
    return ring.residue(centred < 0 ? -(-centred & max(ring)) : centred & max(ring));
  }
};

}  // namespace ringvp::models
