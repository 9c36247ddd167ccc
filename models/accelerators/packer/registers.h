// Generated from the .rdl files by generate.py. Do not edit.
#pragma once

#include "models/registers/device.h"

namespace ringvp::models::regs {

enum class PackerCommand : std::uint32_t {
  // Wide slot W = the n fields in byte slot D.
  unpack = 1,
  // Byte slot W = a field for each coefficient of slot D, and zeros to the end of a word.
  pack = 2,
  // Fails if a coefficient of slot D is limit or more away from 0, modulo q.
  check = 3,
  // Fails if the first limit words of the byte slots D and B differ.
  compare = 4,
  // The first limit words of byte slot W = those of B if failed is set, and else those of D.
  select = 5,
  // Zeroes all byte slots.
  erase = 6,
  // ML-DSA: starts a list of at most limit hints, at its first row.
  start_hints = 7,
  // ML-DSA: W = HighBits(D).
  decompose = 8,
  // ML-DSA: adds a row to the list in byte slot W: where HighBits(D + B) is not HighBits(D). Fails
  // if LowBits(D) reaches limit, B reaches gamma2, or the list is full.
  make_hints = 9,
  // ML-DSA: W = UseHint(the next row of the list in byte slot B, D). Fails if that row is
  // malformed.
  use_hints = 10,
  // ML-DSA: zeroes the unused places of the list in byte slot W.
  pad_hints = 11,
  // ML-DSA: fails unless the unused places of the list in byte slot B are zero.
  check_padding = 12,
};

// A value that is none of those has an empty name.
constexpr std::string_view name_of(PackerCommand value) {
  switch (value) {
    case PackerCommand::unpack:
      return "unpack";
    case PackerCommand::pack:
      return "pack";
    case PackerCommand::check:
      return "check";
    case PackerCommand::compare:
      return "compare";
    case PackerCommand::select:
      return "select";
    case PackerCommand::erase:
      return "erase";
    case PackerCommand::start_hints:
      return "start_hints";
    case PackerCommand::decompose:
      return "decompose";
    case PackerCommand::make_hints:
      return "make_hints";
    case PackerCommand::use_hints:
      return "use_hints";
    case PackerCommand::pad_hints:
      return "pad_hints";
    case PackerCommand::check_padding:
      return "check_padding";
  }
  return {};
}

enum class PackerFormat : std::uint32_t {
  // A field is the coefficient x. Unpacking reduces it modulo q.
  plain = 0,
  // As plain, but unpacking fails on a field of q or more.
  exact = 1,
  // A field is x 2^bits / q, rounded: Compress and Decompress. It needs a q of at most 16 bits.
  scaled = 2,
  // A field is limit - x modulo q.
  offset = 3,
  // A field is the top bits of x, rounded: Power2Round's high part.
  high = 4,
  // A field is 2^(bits - 1) minus the low bits of x, centred: Power2Round's low part.
  low = 5,
};

// A value that is none of those has an empty name.
constexpr std::string_view name_of(PackerFormat value) {
  switch (value) {
    case PackerFormat::plain:
      return "plain";
    case PackerFormat::exact:
      return "exact";
    case PackerFormat::scaled:
      return "scaled";
    case PackerFormat::offset:
      return "offset";
    case PackerFormat::high:
      return "high";
    case PackerFormat::low:
      return "low";
  }
  return {};
}

namespace packer {
inline constexpr std::uint32_t base = 0x04004000;
inline constexpr std::uint32_t size = 0x1000;
inline constexpr RegisterSpec identity{"identity", 0x00, 1, 0x504b0001, 0xffffffff, 0x0};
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
inline constexpr RegisterSpec w{"w", 0x28, 1, 0x0, 0x1f, 0x1f};
inline constexpr RegisterSpec format{"format", 0x2c, 1, 0x0, 0xff, 0xff};
inline constexpr RegisterSpec bits{"bits", 0x30, 1, 0x0, 0xff, 0xff};
inline constexpr RegisterSpec limit{"limit", 0x34, 1, 0x0, 0xffffffff, 0xffffffff};
inline constexpr RegisterSpec failed{"failed", 0x38, 1, 0x0, 0x1, 0x1};
inline constexpr std::uint32_t failed_flag = 0x1;
inline constexpr std::array<RegisterSpec, 12> all{
    identity, command, status, error, interrupt_enable, d, b, w, format, bits, limit, failed};
inline Device device() { return {"packer", base, size, all, 68, 0x10}; }
}  // namespace packer

}  // namespace ringvp::models::regs
