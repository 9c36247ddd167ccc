#include <array>

#include "models/cpu/instruction.h"

namespace ringvp::models {
namespace {

using enum Op;
using Word = std::uint32_t;

constexpr Word field(Word bits, unsigned high, unsigned low) {
  return bits >> low & ((2U << (high - low)) - 1);
}

constexpr Word sign_extend(Word value, unsigned width) {
  return static_cast<std::int32_t>(value << (32 - width)) >> (32 - width);
}

constexpr Instruction make(Op op, Word rd, Word rs1, Word rs2, Word immediate = 0) {
  return {op, static_cast<std::uint8_t>(rd), static_cast<std::uint8_t>(rs1),
          static_cast<std::uint8_t>(rs2), immediate};
}

// The bits that are no operand's.
constexpr Word mask_of(Format format) {
  switch (format) {
    case Format::registers:
    case Format::shift:
      return 0xfe00707f;
    case Format::unary:
      return 0xfff0707f;
    // One hart sees its own accesses in order, so the two bits that ask for that mean nothing.
    case Format::reserve:
      return 0xf9f0707f;
    case Format::atomic:
      return 0xf800707f;
    case Format::upper:
    case Format::upper_from_pc:
    case Format::jump:
    case Format::custom:
      return 0x7f;
    case Format::exact:
      return ~0U;
    default:
      return 0x707f;
  }
}

// An instruction's opcode and its three-bit function leave only a few candidates.
struct Candidate {
  Word mask = 0;
  Word match = 0;
  Op op = illegal;
};
constexpr Word kIndexBits = 0x707f;
constexpr Word index_of(Word bits) { return field(bits, 14, 12) << 5 | field(bits, 6, 2); }

// Each list ends in an entry that matches anything, and is illegal.
constexpr auto kCandidates = [] {
  std::array<std::array<Candidate, 12>, 256> lists{};
  for (Word index = 0; index < lists.size(); ++index) {
    const Word bits = index >> 5 << 12 | (index & 31) << 2 | 3;
    std::size_t count = 0;
    for (const InstructionSpec& spec : kInstructions) {
      const Word mask = mask_of(spec.format);
      if (((bits ^ spec.match) & mask & kIndexBits) != 0) continue;
      lists[index].at(++count) = {};
      lists[index][count - 1] = {mask, spec.match, spec.op};
    }
  }
  return lists;
}();

Instruction decode_full(Word bits) {
  const Candidate* candidate = kCandidates[index_of(bits)].data();
  while ((bits & candidate->mask) != candidate->match) ++candidate;
  const Op op = candidate->op;
  const Word rd = field(bits, 11, 7);
  const Word rs1 = field(bits, 19, 15);
  const Word rs2 = field(bits, 24, 20);
  switch (spec_of(op).format) {
    case Format::registers:
    case Format::atomic:
      return make(op, rd, rs1, rs2);
    case Format::unary:
    case Format::reserve:
      return make(op, rd, rs1, 0);
    case Format::custom:
      return make(op, rd, rs1, rs2, field(bits, 31, 25) << 3 | field(bits, 14, 12));
    case Format::immediate:
    case Format::offset:
      return make(op, rd, rs1, 0, sign_extend(bits >> 20, 12));
    case Format::shift:
      return make(op, rd, rs1, 0, rs2);
    case Format::upper:
    case Format::upper_from_pc:
      return make(op, rd, 0, 0, bits & 0xfffff000);
    case Format::store:
      return make(op, 0, rs1, rs2, sign_extend(field(bits, 31, 25) << 5 | rd, 12));
    case Format::branch:
      return make(op, 0, rs1, rs2,
                  sign_extend(field(bits, 31, 31) << 12 | field(bits, 7, 7) << 11 |
                                  field(bits, 30, 25) << 5 | field(bits, 11, 8) << 1,
                              13));
    case Format::jump:
      return make(op, rd, 0, 0,
                  sign_extend(field(bits, 31, 31) << 20 | field(bits, 19, 12) << 12 |
                                  field(bits, 20, 20) << 11 | field(bits, 30, 21) << 1,
                              21));
    case Format::csr:
    case Format::csr_immediate:
      return make(op, rd, rs1, 0, bits >> 20);
    default:
      return {op};
  }
}

Instruction decode_compressed(Word bits) {
  const auto at = [bits](unsigned high, unsigned low, unsigned to) {
    return field(bits, high, low) << to;
  };
  constexpr Word kRa = 1;
  constexpr Word kSp = 2;
  const Word rd = at(11, 7, 0);
  const Word rs2 = at(6, 2, 0);
  const Word upper = 8 + at(9, 7, 0);  // the two three-bit register fields
  const Word lower = 8 + at(4, 2, 0);
  const bool bit12 = at(12, 12, 0) != 0;
  const Word small = sign_extend(at(12, 12, 5) | rs2, 6);
  const Word word_offset = at(5, 5, 6) | at(12, 10, 3) | at(6, 6, 2);
  // Octal digits: the quadrant, then the function.
  switch (const Word kind = at(1, 0, 3) | at(15, 13, 0)) {
    case 000: {
      const Word offset = at(10, 7, 6) | at(12, 11, 4) | at(5, 5, 3) | at(6, 6, 2);
      return make(offset == 0 ? illegal : addi, lower, kSp, 0, offset);
    }
    case 002:
      return make(lw, lower, upper, 0, word_offset);
    case 006:
      return make(sw, 0, upper, lower, word_offset);
    case 010:
      return make(addi, rd, rd, 0, small);
    case 011:
    case 015:
      return make(jal, kind == 011 ? kRa : 0, 0, 0,
                  sign_extend(at(12, 12, 11) | at(8, 8, 10) | at(10, 9, 8) | at(6, 6, 7) |
                                  at(7, 7, 6) | at(2, 2, 5) | at(11, 11, 4) | at(5, 3, 1),
                              12));
    case 012:
      return make(addi, rd, 0, 0, small);
    case 013:
      if (small == 0) return {};
      if (rd != kSp) return make(lui, rd, 0, 0, small << 12);
      return make(
          addi, kSp, kSp, 0,
          sign_extend(at(12, 12, 9) | at(4, 3, 7) | at(5, 5, 6) | at(2, 2, 5) | at(6, 6, 4), 10));
    case 014:
      if (at(11, 10, 0) == 2) return make(andi, upper, upper, 0, small);
      if (bit12) return {};
      if (at(11, 11, 0) == 0) return make(at(10, 10, 0) == 0 ? srli : srai, upper, upper, 0, rs2);
      return make(std::array{sub, xor_, or_, and_}[at(6, 5, 0)], upper, upper, lower);
    case 016:
    case 017:
      return make(
          kind == 016 ? beq : bne, 0, upper, 0,
          sign_extend(at(12, 12, 8) | at(6, 5, 6) | at(2, 2, 5) | at(11, 10, 3) | at(4, 3, 1), 9));
    case 020:
      return make(bit12 ? illegal : slli, rd, rd, 0, rs2);
    case 022:
      return make(rd == 0 ? illegal : lw, rd, kSp, 0, at(3, 2, 6) | at(12, 12, 5) | at(6, 4, 2));
    case 024:
      if (rs2 != 0) return make(add, rd, bit12 ? rd : 0, rs2);
      if (rd != 0) return make(jalr, bit12 ? kRa : 0, rd, 0);
      return {bit12 ? ebreak : illegal};
    case 026:
      return make(sw, 0, kSp, rs2, at(8, 7, 6) | at(12, 9, 2));
    default:
      return {};
  }
}

// Only the formats that compressed instructions stand for have operands here.
Word encode(const Instruction& instruction) {
  const auto [op, rd, rs1, rs2, immediate] = instruction;
  const auto at = [bits = immediate](unsigned high, unsigned low, unsigned to) {
    return field(bits, high, low) << to;
  };
  const Word fixed = spec_of(op).match | rd << 7 | rs1 << 15 | rs2 << 20;
  switch (spec_of(op).format) {
    case Format::upper:
      return fixed | immediate;
    case Format::store:
      return fixed | at(11, 5, 25) | at(4, 0, 7);
    case Format::branch:
      return fixed | at(12, 12, 31) | at(10, 5, 25) | at(4, 1, 8) | at(11, 11, 7);
    case Format::jump:
      return fixed | at(20, 20, 31) | at(10, 1, 21) | at(11, 11, 20) | at(19, 12, 12);
    default:
      return fixed | immediate << 20;
  }
}

}  // namespace

Issue issue_of(std::uint32_t bits, const Instruction& instruction) {
  return {length_of(bits) == 4 ? bits : encode(instruction), instruction.immediate,
          takes_port_b(instruction.op)};
}

Instruction decode(std::uint32_t bits) {
  return length_of(bits) == 4 ? decode_full(bits) : decode_compressed(bits);
}

}  // namespace ringvp::models
