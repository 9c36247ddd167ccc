// Generated from the .rdl files by generate.py. Do not edit.
#pragma once

#include "models/registers/device.h"

namespace ringvp::models::regs {

enum class KeccakCommand : std::uint32_t {
  // Zeroes the state.
  clear = 1,
  // Applies Keccak-f[1600].
  permute = 2,
};

// A value that is none of those has an empty name.
constexpr std::string_view name_of(KeccakCommand value) {
  switch (value) {
    case KeccakCommand::clear:
      return "clear";
    case KeccakCommand::permute:
      return "permute";
  }
  return {};
}

namespace keccak {
inline constexpr std::uint32_t base = 0x04003000;
inline constexpr std::uint32_t size = 0x1000;
inline constexpr RegisterSpec identity{"identity", 0x00, 1, 0x4b430001, 0xffffffff, 0x0};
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
inline constexpr RegisterSpec absorb{"absorb", 0x100, 50, 0x0, 0x0, 0xffffffff};
inline constexpr RegisterSpec state{"state", 0x200, 50, 0x0, 0xffffffff, 0xffffffff};
inline constexpr std::array<RegisterSpec, 7> all{identity,         command, status, error,
                                                 interrupt_enable, absorb,  state};
inline Device device() { return {"keccak", base, size, all, 67, 0x8}; }
}  // namespace keccak

}  // namespace ringvp::models::regs
