#pragma once

#include <cstdint>

#include "models/cpu/instruction_table.h"

namespace ringvp::models {

constexpr Effect effect_of(Op op) { return spec_of(op).effect; }
constexpr bool is_division(Op op) { return spec_of(op).timing == TimingClass::divide; }
constexpr bool is_multiplication(Op op) {
  return spec_of(op).timing == TimingClass::multiply ||
         spec_of(op).timing == TimingClass::multiply_high;
}
constexpr bool is_store(Op op) { return effect_of(op) == Effect::store || op == Op::sc_w; }
// It reads a word and writes it back.
constexpr bool is_update(Op op) { return spec_of(op).timing == TimingClass::update; }
constexpr bool accesses_memory(Op op) { return spec_of(op).bytes != 0; }

constexpr bool takes_port_b(Op op) {
  const Format format = spec_of(op).format;
  return format == Format::registers || format == Format::custom || format == Format::branch;
}

// What a store puts on the data bus.
constexpr std::uint32_t truncated(Op op, std::uint32_t value) {
  return value & ~0U >> (32 - 8 * spec_of(op).bytes);
}

// A compressed instruction decodes to the one that it stands for.
struct Instruction {
  Op op = Op::illegal;
  std::uint8_t rd = 0;
  std::uint8_t rs1 = 0;
  std::uint8_t rs2 = 0;
  std::uint32_t immediate = 0;  // sign-extended; or the number of a CSR or a function
};

// Setting or clearing the bits of x0, or of a 0, is no write.
constexpr bool writes_csr(const Instruction& instruction) {
  return spec_of(instruction.op).meaning == meaning::second || instruction.rs1 != 0;
}
constexpr bool may_set_csr_bits(const Instruction& instruction) {
  return writes_csr(instruction) && spec_of(instruction.op).meaning != meaning::bits_clear;
}

constexpr bool has_result(const Instruction& instruction) {
  return instruction.rd != 0 || effect_of(instruction.op) == Effect::compute;
}

inline constexpr unsigned kStackPointer = 2;

// Compilers make and drop frames with these, so cached blocks let them write the stack pointer.
constexpr bool makes_frames(Op op) {
  return op == Op::addi || op == Op::add || op == Op::sub || op == Op::andi;
}

constexpr unsigned length_of(std::uint32_t bits) { return (bits & 3) == 3 ? 4 : 2; }

Instruction decode(std::uint32_t bits);

inline constexpr unsigned kSelectsShift = 15;
inline constexpr std::uint32_t kSelectsMask = 0x3ff << kSelectsShift;
constexpr std::uint32_t selects_of(std::uint32_t decoded) {
  return (decoded & kSelectsMask) >> kSelectsShift;
}

// What an instruction puts before the register file and the ALU.
struct Issue {
  std::uint32_t decoded = 0;  // its 32-bit form
  std::uint32_t immediate = 0;
  bool takes_port_b = false;  // The ALU's second operand is that, or else `immediate`.

  [[nodiscard]] constexpr unsigned port_a() const { return selects_of(decoded) & 31; }
  [[nodiscard]] constexpr unsigned port_b() const { return selects_of(decoded) >> 5; }
};

// `instruction` is what `bits` decode to.
Issue issue_of(std::uint32_t bits, const Instruction& instruction);

// Firmware's markers are `slti x0, rs1, MARKER`, a HINT that the ISA leaves for custom use.
enum class Marker : std::uint32_t { begin = 0x521, end = 0x522, attach = 0x523, stack = 0x524 };

constexpr bool is_marker(const Instruction& instruction) {
  return instruction.op == Op::slti && instruction.rd == 0 &&
         instruction.immediate >= static_cast<std::uint32_t>(Marker::begin) &&
         instruction.immediate <= static_cast<std::uint32_t>(Marker::stack);
}

// These markers matter only while secrets are followed. The first makes rs1 public. In each row of
// 32 after it, rs1 is the address of some bytes, and the marker's low bits name a register with
// their number.
inline constexpr std::uint32_t kPublicRegisterMarker = 0x53f;
inline constexpr std::uint32_t kSecretMarkers = 0x540, kPublicMarkers = kSecretMarkers + 32;

constexpr bool is_secrecy_marker(const Instruction& instruction) {
  return instruction.op == Op::slti && instruction.rd == 0 &&
         instruction.immediate >= kPublicRegisterMarker &&
         instruction.immediate < kPublicMarkers + 32;
}

}  // namespace ringvp::models
