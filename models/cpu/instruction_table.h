#pragma once

#include <array>
#include <cstdint>

#include "models/cpu/meanings.h"
#include "models/cpu/variant.h"

namespace ringvp::models {

// clang-format off
enum class Op : std::uint8_t {
  add, sub, sll, slt, sltu, xor_, srl, sra, or_, and_,
  mul, mulh, mulhsu, mulhu, div, divu, rem, remu,
  addi, slti, sltiu, xori, ori, andi, slli, srli, srai, lui, auipc,
  lb, lh, lw, lbu, lhu, sb, sh, sw,
  beq, bne, blt, bge, bltu, bgeu, jal, jalr, fence,
  csrrw, csrrs, csrrc, csrrwi, csrrsi, csrrci,
  lr_w, sc_w, amoswap_w, amoadd_w, amoxor_w, amoand_w, amoor_w,
  amomin_w, amomax_w, amominu_w, amomaxu_w,
  sh1add, sh2add, sh3add, andn, orn, xnor, min, minu, max, maxu, rol, ror, rori,
  clz, ctz, cpop, sext_b, sext_h, zext_h, rev8, orc_b,
  bset, bseti, bclr, bclri, binv, binvi, bext, bexti,
  fence_i, ecall, ebreak, mret, wfi, custom, illegal,
};
// clang-format on

// Where an instruction's operands lie in its bits, and how an assembler writes them.
enum class Format : std::uint8_t {
  registers,      // rd, rs1, rs2
  custom,         // the same, and a function's number from funct7 and funct3
  immediate,      // rd, rs1, a signed number
  shift,          // rd, rs1, a distance
  unary,          // rd, rs1
  upper,          // rd, the upper 20 bits
  upper_from_pc,  // the same, with the instruction's address as the first operand
  offset,         // rd, offset(rs1)
  store,          // rs2, offset(rs1)
  reserve,        // rd, (rs1)
  atomic,         // rd, rs2, (rs1)
  branch,         // rs1, rs2, a target
  jump,           // rd, a target
  csr,            // rd, a CSR, rs1
  csr_immediate,  // rd, a CSR, the number in the place of rs1
  ignored,        // It has fields, and they mean nothing here.
  exact,          // It has no fields.
};

// What an instruction does, and what its `meaning` then gives.
enum class Effect : std::uint8_t {
  compute,  // The meaning is rd's value, from the two operands.
  load,     // The meaning is rd's value, from the bytes read and their number.
  store,
  atomic,  // The meaning is the word's next value, from its old one and rs2.
  branch,  // The meaning is 1 if it is taken, from the two registers.
  jump,
  nothing,
  csr,     // The meaning is the CSR's next value, from its old one and the operand.
  system,  // Each of these is a case of its own in `Core::execute`.
};

// Instructions of one class take the same time.
enum class TimingClass : std::uint8_t {
  single,
  rotate,
  multiply,
  multiply_high,
  divide,
  memory,
  update,  // a load and then a store
  jump,
  trap_return,
  sleep
};

struct InstructionSpec {
  Op op;
  const char* mnemonic;
  std::uint32_t match;  // the encoding with every operand at 0
  Format format;
  Effect effect;
  TimingClass timing;
  std::uint32_t (*meaning)(std::uint32_t, std::uint32_t) = nullptr;
  unsigned bytes = 0;  // that a load or a store moves
  Extension extension = Extension::base;
};

// The decoder, both engines, single steps and the disassembler all go by this table.
inline constexpr auto kInstructions = [] {
  using namespace meaning;
  using enum Op;
  using F = Format;
  using E = Effect;
  using T = TimingClass;
  using X = Extension;
  // clang-format off
  return std::to_array<InstructionSpec>({
    {add,     "add",     0x00000033, F::registers,     E::compute, T::single, sum},
    {sub,     "sub",     0x40000033, F::registers,     E::compute, T::single, difference},
    {sll,     "sll",     0x00001033, F::registers,     E::compute, T::single, shift_left},
    {slt,     "slt",     0x00002033, F::registers,     E::compute, T::single, less},
    {sltu,    "sltu",    0x00003033, F::registers,     E::compute, T::single, below},
    {xor_,    "xor",     0x00004033, F::registers,     E::compute, T::single, bits_xor},
    {srl,     "srl",     0x00005033, F::registers,     E::compute, T::single, shift_right},
    {sra,     "sra",     0x40005033, F::registers,     E::compute, T::single, shift_signed},
    {or_,     "or",      0x00006033, F::registers,     E::compute, T::single, bits_or},
    {and_,    "and",     0x00007033, F::registers,     E::compute, T::single, bits_and},
    {mul,     "mul",     0x02000033, F::registers,     E::compute, T::multiply, product},
    {mulh,    "mulh",    0x02001033, F::registers,     E::compute, T::multiply_high, high_signed},
    {mulhsu,  "mulhsu",  0x02002033, F::registers,     E::compute, T::multiply_high, high_mixed},
    {mulhu,   "mulhu",   0x02003033, F::registers,     E::compute, T::multiply_high, high_unsigned},
    {Op::div, "div",     0x02004033, F::registers,     E::compute, T::divide, quotient_signed},
    {divu,    "divu",    0x02005033, F::registers,     E::compute, T::divide, quotient},
    {rem,     "rem",     0x02006033, F::registers,     E::compute, T::divide, modulo_signed},
    {remu,    "remu",    0x02007033, F::registers,     E::compute, T::divide, modulo},
    {addi,    "addi",    0x00000013, F::immediate,     E::compute, T::single, sum},
    {slti,    "slti",    0x00002013, F::immediate,     E::compute, T::single, less},
    {sltiu,   "sltiu",   0x00003013, F::immediate,     E::compute, T::single, below},
    {xori,    "xori",    0x00004013, F::immediate,     E::compute, T::single, bits_xor},
    {ori,     "ori",     0x00006013, F::immediate,     E::compute, T::single, bits_or},
    {andi,    "andi",    0x00007013, F::immediate,     E::compute, T::single, bits_and},
    {slli,    "slli",    0x00001013, F::shift,         E::compute, T::single, shift_left},
    {srli,    "srli",    0x00005013, F::shift,         E::compute, T::single, shift_right},
    {srai,    "srai",    0x40005013, F::shift,         E::compute, T::single, shift_signed},
    {lui,     "lui",     0x00000037, F::upper,         E::compute, T::single, second},
    {auipc,   "auipc",   0x00000017, F::upper_from_pc, E::compute, T::single, sum},
    {lb,      "lb",      0x00000003, F::offset,        E::load,    T::memory, sign_extended, 1},
    {lh,      "lh",      0x00001003, F::offset,        E::load,    T::memory, sign_extended, 2},
    {lw,      "lw",      0x00002003, F::offset,        E::load,    T::memory, zero_extended, 4},
    {lbu,     "lbu",     0x00004003, F::offset,        E::load,    T::memory, zero_extended, 1},
    {lhu,     "lhu",     0x00005003, F::offset,        E::load,    T::memory, zero_extended, 2},
    {sb,      "sb",      0x00000023, F::store,         E::store,   T::memory, nullptr, 1},
    {sh,      "sh",      0x00001023, F::store,         E::store,   T::memory, nullptr, 2},
    {sw,      "sw",      0x00002023, F::store,         E::store,   T::memory, nullptr, 4},
    {beq,     "beq",     0x00000063, F::branch,        E::branch,  T::single, equal},
    {bne,     "bne",     0x00001063, F::branch,        E::branch,  T::single, unequal},
    {blt,     "blt",     0x00004063, F::branch,        E::branch,  T::single, less},
    {bge,     "bge",     0x00005063, F::branch,        E::branch,  T::single, not_less},
    {bltu,    "bltu",    0x00006063, F::branch,        E::branch,  T::single, below},
    {bgeu,    "bgeu",    0x00007063, F::branch,        E::branch,  T::single, not_below},
    {jal,     "jal",     0x0000006f, F::jump,          E::jump,    T::jump},
    {jalr,    "jalr",    0x00000067, F::offset,        E::jump,    T::jump},
    {fence,   "fence",   0x0000000f, F::ignored,       E::nothing, T::single},
    {csrrw,   "csrrw",   0x00001073, F::csr,           E::csr,     T::single, second},
    {csrrs,   "csrrs",   0x00002073, F::csr,           E::csr,     T::single, bits_or},
    {csrrc,   "csrrc",   0x00003073, F::csr,           E::csr,     T::single, bits_clear},
    {csrrwi,  "csrrwi",  0x00005073, F::csr_immediate, E::csr,     T::single, second},
    {csrrsi,  "csrrsi",  0x00006073, F::csr_immediate, E::csr,     T::single, bits_or},
    {csrrci,  "csrrci",  0x00007073, F::csr_immediate, E::csr,     T::single, bits_clear},

    {lr_w,      "lr.w",      0x1000202f, F::reserve,   E::atomic,  T::memory, nullptr, 4, X::a},
    {sc_w,      "sc.w",      0x1800202f, F::atomic,    E::atomic,  T::memory, nullptr, 4, X::a},
    {amoswap_w, "amoswap.w", 0x0800202f, F::atomic,    E::atomic,  T::update, second, 4, X::a},
    {amoadd_w,  "amoadd.w",  0x0000202f, F::atomic,    E::atomic,  T::update, sum, 4, X::a},
    {amoxor_w,  "amoxor.w",  0x2000202f, F::atomic,    E::atomic,  T::update, bits_xor, 4, X::a},
    {amoand_w,  "amoand.w",  0x6000202f, F::atomic,    E::atomic,  T::update, bits_and, 4, X::a},
    {amoor_w,   "amoor.w",   0x4000202f, F::atomic,    E::atomic,  T::update, bits_or, 4, X::a},
    {amomin_w,  "amomin.w",  0x8000202f, F::atomic,    E::atomic,  T::update, least_signed, 4, X::a},
    {amomax_w,  "amomax.w",  0xa000202f, F::atomic,    E::atomic,  T::update, most_signed, 4, X::a},
    {amominu_w, "amominu.w", 0xc000202f, F::atomic,    E::atomic,  T::update, least, 4, X::a},
    {amomaxu_w, "amomaxu.w", 0xe000202f, F::atomic,    E::atomic,  T::update, most, 4, X::a},
    {sh1add,    "sh1add",    0x20002033, F::registers, E::compute, T::single, scaled_sum<1>, 0, X::zba},
    {sh2add,    "sh2add",    0x20004033, F::registers, E::compute, T::single, scaled_sum<2>, 0, X::zba},
    {sh3add,    "sh3add",    0x20006033, F::registers, E::compute, T::single, scaled_sum<3>, 0, X::zba},
    {andn,      "andn",      0x40007033, F::registers, E::compute, T::single, bits_clear, 0, X::zbb},
    {orn,       "orn",       0x40006033, F::registers, E::compute, T::single, or_not, 0, X::zbb},
    {xnor,      "xnor",      0x40004033, F::registers, E::compute, T::single, bits_equal, 0, X::zbb},
    {min,       "min",       0x0a004033, F::registers, E::compute, T::single, least_signed, 0, X::zbb},
    {minu,      "minu",      0x0a005033, F::registers, E::compute, T::single, least, 0, X::zbb},
    {max,       "max",       0x0a006033, F::registers, E::compute, T::single, most_signed, 0, X::zbb},
    {maxu,      "maxu",      0x0a007033, F::registers, E::compute, T::single, most, 0, X::zbb},
    {rol,       "rol",       0x60001033, F::registers, E::compute, T::rotate, rotate_left, 0, X::zbb},
    {ror,       "ror",       0x60005033, F::registers, E::compute, T::rotate, rotate_right, 0, X::zbb},
    {rori,      "rori",      0x60005013, F::shift,     E::compute, T::rotate, rotate_right, 0, X::zbb},
    {clz,       "clz",       0x60001013, F::unary,     E::compute, T::single, leading_zeros, 0, X::zbb},
    {ctz,       "ctz",       0x60101013, F::unary,     E::compute, T::single, trailing_zeros, 0, X::zbb},
    {cpop,      "cpop",      0x60201013, F::unary,     E::compute, T::single, ones, 0, X::zbb},
    {sext_b,    "sext.b",    0x60401013, F::unary,     E::compute, T::single, signed_byte, 0, X::zbb},
    {sext_h,    "sext.h",    0x60501013, F::unary,     E::compute, T::single, signed_half, 0, X::zbb},
    {zext_h,    "zext.h",    0x08004033, F::unary,     E::compute, T::single, unsigned_half, 0, X::zbb},
    {rev8,      "rev8",      0x69805013, F::unary,     E::compute, T::single, bytes_reversed, 0, X::zbb},
    {orc_b,     "orc.b",     0x28705013, F::unary,     E::compute, T::single, bytes_filled, 0, X::zbb},
    {bset,      "bset",      0x28001033, F::registers, E::compute, T::single, with_bit, 0, X::zbs},
    {bseti,     "bseti",     0x28001013, F::shift,     E::compute, T::single, with_bit, 0, X::zbs},
    {bclr,      "bclr",      0x48001033, F::registers, E::compute, T::single, without_bit, 0, X::zbs},
    {bclri,     "bclri",     0x48001013, F::shift,     E::compute, T::single, without_bit, 0, X::zbs},
    {binv,      "binv",      0x68001033, F::registers, E::compute, T::single, with_bit_flipped, 0, X::zbs},
    {binvi,     "binvi",     0x68001013, F::shift,     E::compute, T::single, with_bit_flipped, 0, X::zbs},
    {bext,      "bext",      0x48005033, F::registers, E::compute, T::single, one_bit, 0, X::zbs},
    {bexti,     "bexti",     0x48005013, F::shift,     E::compute, T::single, one_bit, 0, X::zbs},

    {fence_i, "fence.i", 0x0000100f, F::ignored,       E::system,  T::jump},
    {ecall,   "ecall",   0x00000073, F::exact,         E::system,  T::single},
    {ebreak,  "ebreak",  0x00100073, F::exact,         E::system,  T::single},
    {mret,    "mret",    0x30200073, F::exact,         E::system,  T::trap_return},
    {wfi,     "wfi",     0x10500073, F::exact,         E::system,  T::sleep},
    {custom,  "custom0", 0x0000000b, F::custom,        E::system,  T::single},
    {illegal, "illegal", 0x00000000, F::exact,         E::system,  T::single},
  });
  // clang-format on
}();

constexpr const InstructionSpec& spec_of(Op op) {
  return kInstructions[static_cast<std::size_t>(op)];
}

static_assert(
    [] {
      for (const InstructionSpec& spec : kInstructions) {
        if (&spec_of(spec.op) != &spec) return false;
      }
      return spec_of(Op::illegal).op == Op::illegal;
    }(),
    "each Op has one row, at its own index");

}  // namespace ringvp::models
