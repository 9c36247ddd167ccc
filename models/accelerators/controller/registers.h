// Generated from the .rdl files by generate.py. Do not edit.
#pragma once

#include "models/registers/device.h"

namespace ringvp::models::regs {

enum class ControllerCommand : std::uint32_t {
  // Writes a, p and the secret.
  keygen = 1,
  // Reads a, p and the message; writes c1 and c2.
  encrypt = 2,
  // Reads the secret, c1 and c2; writes the message.
  decrypt = 3,
};

// A value that is none of those has an empty name.
constexpr std::string_view name_of(ControllerCommand value) {
  switch (value) {
    case ControllerCommand::keygen:
      return "keygen";
    case ControllerCommand::encrypt:
      return "encrypt";
    case ControllerCommand::decrypt:
      return "decrypt";
  }
  return {};
}

namespace controller {
inline constexpr std::uint32_t base = 0x04000000;
inline constexpr std::uint32_t size = 0x1000;
inline constexpr RegisterSpec identity{"identity", 0x00, 1, 0x43540001, 0xffffffff, 0x0};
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
inline constexpr RegisterSpec a{"a", 0x20, 1, 0x0, 0xffffffff, 0xffffffff};
inline constexpr RegisterSpec p{"p", 0x24, 1, 0x0, 0xffffffff, 0xffffffff};
inline constexpr RegisterSpec secret{"secret", 0x28, 1, 0x0, 0xffffffff, 0xffffffff};
inline constexpr RegisterSpec share{"share", 0x2c, 1, 0x0, 0xffffffff, 0xffffffff};
inline constexpr RegisterSpec c1{"c1", 0x30, 1, 0x0, 0xffffffff, 0xffffffff};
inline constexpr RegisterSpec c2{"c2", 0x34, 1, 0x0, 0xffffffff, 0xffffffff};
inline constexpr RegisterSpec message{"message", 0x38, 1, 0x0, 0xffffffff, 0xffffffff};
inline constexpr RegisterSpec fault{"fault", 0x3c, 1, 0x0, 0xffffffff, 0x0};
inline constexpr std::array<RegisterSpec, 13> all{
    identity, command, status, error, interrupt_enable, a,    p,
    secret,   share,   c1,     c2,    message,          fault};
inline Device device() { return {"controller", base, size, all, 64, 0x1}; }
}  // namespace controller

}  // namespace ringvp::models::regs
