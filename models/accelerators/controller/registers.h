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
  // Clears the packer's flag, and runs the command list.
  list = 4,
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
    case ControllerCommand::list:
      return "list";
  }
  return {};
}

enum class ListAction : std::uint32_t {
  // Copies bytes between buffers and slots.
  copy = 1,
  // Feeds bytes to Keccak.
  absorb = 2,
  // Takes bytes from Keccak.
  squeeze = 3,
  // Starts the sampler.
  sample = 4,
  // Starts the multiplier.
  multiply = 5,
  // Starts the packer.
  pack = 6,
  // Passes over the next steps if the packer's flag is set.
  skip_if_failed = 7,
  // Writes a register of any other block.
  set = 8,
};

// A value that is none of those has an empty name.
constexpr std::string_view name_of(ListAction value) {
  switch (value) {
    case ListAction::copy:
      return "copy";
    case ListAction::absorb:
      return "absorb";
    case ListAction::squeeze:
      return "squeeze";
    case ListAction::sample:
      return "sample";
    case ListAction::multiply:
      return "multiply";
    case ListAction::pack:
      return "pack";
    case ListAction::skip_if_failed:
      return "skip_if_failed";
    case ListAction::set:
      return "set";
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
inline constexpr RegisterSpec list{"list", 0x40, 1, 0x0, 0xffffffff, 0xffffffff};
inline constexpr RegisterSpec length{"length", 0x44, 1, 0x0, 0xffff, 0xffff};
inline constexpr RegisterSpec buffers{"buffers", 0x48, 1, 0x0, 0xff0f, 0xff0f};
inline constexpr RegisterSpec step{"step", 0x4c, 1, 0x0, 0xffffff, 0x0};
inline constexpr RegisterSpec buffer{"buffer", 0x60, 8, 0x0, 0xffffffff, 0xffffffff};
inline constexpr RegisterSpec extent{"extent", 0x80, 8, 0x0, 0xffffffff, 0xffffffff};
inline constexpr std::array<RegisterSpec, 19> all{
    identity, command, status, error, interrupt_enable, a,       p,    secret, share, c1,
    c2,       message, fault,  list,  length,           buffers, step, buffer, extent};
inline Device device() { return {"controller", base, size, all, 64, 0x1}; }
}  // namespace controller

}  // namespace ringvp::models::regs
