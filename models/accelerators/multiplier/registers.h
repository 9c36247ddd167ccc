// Generated from the .rdl files by generate.py. Do not edit.
#pragma once

#include "models/registers/device.h"

namespace ringvp::models::regs {

enum class MultiplierCommand : std::uint32_t {
  // W = D B + U + V modulo x^n + 1. W may be U or V, but neither D nor B.
  multiply = 1,
  // ML-KEM and ML-DSA: W = NTT(D). W may be D.
  transform = 2,
  // ML-KEM and ML-DSA: W = inverse NTT(D) + U + V. W may be D, U or V.
  inverse = 3,
  // ML-KEM and ML-DSA: W = D B + U + V in the NTT domain. W may be U or V, but neither D nor B.
  base_multiply = 4,
  // ML-KEM and ML-DSA: zeroes the slots in slots, and all that the multiplier holds, at once.
  erase = 5,
};

// A value that is none of those has an empty name.
constexpr std::string_view name_of(MultiplierCommand value) {
  switch (value) {
    case MultiplierCommand::multiply:
      return "multiply";
    case MultiplierCommand::transform:
      return "transform";
    case MultiplierCommand::inverse:
      return "inverse";
    case MultiplierCommand::base_multiply:
      return "base_multiply";
    case MultiplierCommand::erase:
      return "erase";
  }
  return {};
}

namespace multiplier {
inline constexpr std::uint32_t base = 0x04002000;
inline constexpr std::uint32_t size = 0x1000;
inline constexpr RegisterSpec identity{"identity", 0x00, 1, 0x4d550001, 0xffffffff, 0x0};
inline constexpr RegisterSpec command{"command", 0x04, 1, 0x0, 0x0, 0xff};
inline constexpr RegisterSpec status{"status", 0x08, 1, 0x0, 0x7, 0x2};
inline constexpr std::uint32_t status_busy = 0x1;
inline constexpr std::uint32_t status_done = 0x2;
inline constexpr std::uint32_t status_error = 0x4;
inline constexpr RegisterSpec error{"error", 0x0c, 1, 0x0, 0xf, 0xf};
inline constexpr std::uint32_t error_busy = 0x1;
inline constexpr std::uint32_t error_command = 0x2;
inline constexpr std::uint32_t error_operand = 0x4;
inline constexpr std::uint32_t error_bus = 0x8;
inline constexpr RegisterSpec interrupt_enable{"interrupt_enable", 0x10, 1, 0x0, 0x1, 0x1};
inline constexpr std::uint32_t interrupt_enable_done = 0x1;
inline constexpr RegisterSpec d{"d", 0x20, 1, 0x0, 0x1f, 0x1f};
inline constexpr RegisterSpec b{"b", 0x24, 1, 0x0, 0x1f, 0x1f};
inline constexpr RegisterSpec u{"u", 0x28, 1, 0x0, 0x1f, 0x1f};
inline constexpr RegisterSpec v{"v", 0x2c, 1, 0x0, 0x1f, 0x1f};
inline constexpr RegisterSpec w{"w", 0x30, 1, 0x0, 0x1f, 0x1f};
inline constexpr RegisterSpec options{"options", 0x34, 1, 0x0, 0x7, 0x7};
inline constexpr std::uint32_t options_negate = 0x1;
inline constexpr std::uint32_t options_add_u = 0x2;
inline constexpr std::uint32_t options_add_v = 0x4;
inline constexpr RegisterSpec slots{"slots", 0x38, 1, 0x0, 0xffffffff, 0xffffffff};
inline constexpr std::array<RegisterSpec, 12> all{
    identity, command, status, error, interrupt_enable, d, b, u, v, w, options, slots};
inline Device device() { return {"multiplier", base, size, all, 66, 0x4}; }
}  // namespace multiplier

}  // namespace ringvp::models::regs
