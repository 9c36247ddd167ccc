#pragma once

#include <cstdint>

namespace ringvp::models {

// Which bits of a word depend on a secret, and one of the secrets on which they do.
struct alignas(8) Secrecy {
  std::uint32_t bits = 0;
  std::uint32_t origin = 0;  // Whoever marks a secret gives it this number.

  explicit constexpr operator bool() const { return bits != 0; }
  bool operator==(const Secrecy&) const = default;
  // This is the secrecy of anything that is computed from the word.
  [[nodiscard]] constexpr Secrecy spread() const { return {bits != 0 ? ~0U : 0, origin}; }

  friend constexpr Secrecy operator|(Secrecy a, Secrecy b) {
    return {a.bits | b.bits, a ? a.origin : b.origin};
  }
};

// A secret has steered something that an attacker can time or watch.
struct SecretUse {
  enum class Kind { branch, address, division };

  Kind kind;
  std::uint32_t origin;
};

}  // namespace ringvp::models
