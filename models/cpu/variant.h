#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace ringvp::models {

// `base` is RV32IMC with Zicsr and Zifencei, which every core has.
enum class Extension : std::uint8_t { base, a, zba, zbb, zbs };

// These stand in the order of an ISA's name.
inline constexpr std::array kExtensions = {Extension::a, Extension::zba, Extension::zbb,
                                           Extension::zbs};

constexpr std::string_view name_of(Extension extension) {
  constexpr std::array<std::string_view, 5> kNames = {"", "a", "zba", "zbb", "zbs"};
  return kNames[static_cast<std::size_t>(extension)];
}

class Isa {
 public:
  constexpr Isa() = default;
  constexpr Isa(std::initializer_list<Extension> extensions) {
    for (const Extension extension : extensions) *this = with(extension);
  }

  [[nodiscard]] constexpr bool has(Extension extension) const {
    return (bits_ & bit_of(extension)) != 0;
  }
  [[nodiscard]] constexpr bool includes(Isa other) const { return (other.bits_ & ~bits_) == 0; }
  [[nodiscard]] constexpr Isa with(Extension extension) const {
    Isa wider = *this;
    wider.bits_ |= bit_of(extension);
    return wider;
  }

 private:
  static constexpr unsigned bit_of(Extension extension) {
    return 1U << static_cast<unsigned>(extension);
  }

  unsigned bits_ = bit_of(Extension::base);
};

// What a design chooses of the core.
struct CpuVariant {
  Isa isa;
  bool single_cycle_multiplier = false;

  // Ibex has one unit for all three extensions.
  [[nodiscard]] constexpr bool manipulates_bits() const {
    return isa.has(Extension::zba) || isa.has(Extension::zbb) || isa.has(Extension::zbs);
  }
};

}  // namespace ringvp::models
