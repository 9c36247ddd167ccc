#pragma once

#include <cstdint>

#include "models/cpu/instruction_table.h"

namespace ringvp::models {

constexpr Effect effect_of(Op op) { return spec_of(op).effect; }
constexpr bool is_division(Op op) { return spec_of(op).timing == TimingClass::divide; }
constexpr bool is_store(Op op) { return effect_of(op) == Effect::store; }
constexpr bool accesses_memory(Op op) { return spec_of(op).bytes != 0; }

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
  std::uint32_t immediate = 0;  // sign-extended; or a CSR's number
};

constexpr unsigned length_of(std::uint32_t bits) { return (bits & 3) == 3 ? 4 : 2; }

Instruction decode(std::uint32_t bits);

// Firmware's markers are `slti x0, rs1, MARKER`, a HINT that the ISA leaves for custom use.
enum class Marker : std::uint32_t { begin = 0x521, end = 0x522, attach = 0x523 };

constexpr bool is_marker(const Instruction& instruction) {
  return instruction.op == Op::slti && instruction.rd == 0 &&
         instruction.immediate >= static_cast<std::uint32_t>(Marker::begin) &&
         instruction.immediate <= static_cast<std::uint32_t>(Marker::attach);
}

}  // namespace ringvp::models
