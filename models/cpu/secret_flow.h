#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "models/bus/secret_map.h"
#include "models/cpu/address_range.h"
#include "models/cpu/csrs.h"
#include "models/cpu/instruction.h"

// How secrecy passes through instructions, bit by bit. Both engines and single steps go by this.
namespace ringvp::models {

// The bits of a result that can change with the secret bits of the operands `a` and `b`.
[[gnu::always_inline]] constexpr std::uint32_t secret_bits_of(Op op, std::uint32_t a,
                                                              std::uint32_t in_a, std::uint32_t b,
                                                              std::uint32_t in_b) {
  using enum Op;
  const auto meaning = spec_of(op).meaning;
  // Where each bit of a result follows one of each operand, or a carry, the extremes show it all.
  const auto at_extremes = [&] {
    const std::uint32_t least = meaning(a & ~in_a, b & ~in_b);
    return (least ^ meaning(a | in_a, b & ~in_b)) | (least ^ meaning(a & ~in_a, b | in_b)) |
           (least ^ meaning(a | in_a, b | in_b));
  };
  // clang-format off
  switch (op) {
    case xor_: case xori: case xnor: case or_: case ori: case orn: case and_: case andi: case andn:
    case sext_b: case sext_h: case zext_h: case rev8: case orc_b:
      return at_extremes();
    case add: case addi: case sub: case sh1add: case sh2add: case sh3add:
      return at_extremes() | meaning(in_a, 0) | in_b;
    case sll: case slli: case srl: case srli: case sra: case srai: case rol: case ror: case rori:
    case bset: case bseti: case bclr: case bclri: case binv: case binvi: case bext: case bexti:
      return (in_b & 31) != 0 ? ~0U : at_extremes();
    case slt: case slti: case sltu: case sltiu:
      return 1;
    case mul:
      return (in_a | in_b) | -(in_a | in_b);
    default:
      return ~0U;
  }
  // clang-format on
}

// The secrecy of the core's registers, beside that of all that it can address.
struct SecretFlow {
  explicit SecretFlow(SecretMap& memory) : memory(memory) {}

  // `op` is the instruction's. It comes apart, since it is a constant in the interpreter.
  [[nodiscard, gnu::always_inline]] std::optional<SecretUse> use_by(
      Op op, const Instruction& instruction) const {
    using Kind = SecretUse::Kind;
    const Secrecy a = x[instruction.rs1], both = a | x[instruction.rs2];
    const auto use = [](Kind kind, Secrecy of) {
      return of ? std::optional(SecretUse{kind, of.origin}) : std::nullopt;
    };
    if (effect_of(op) == Effect::branch) return use(Kind::branch, both);
    if (op == Op::jalr) return use(Kind::branch, a);
    if (accesses_memory(op)) return use(Kind::address, a);
    return is_division(op) ? use(Kind::division, both) : std::nullopt;
  }

  // Gives the secrecy of what an instruction writes where it decides traps, interrupts or sleep.
  [[nodiscard]] Secrecy control_by(const Instruction& instruction, std::uint32_t a) const {
    const auto [op, rd, rs1, rs2, immediate] = instruction;
    if (spec_of(op).format == Format::csr) return immediate == kMscratch ? Secrecy{} : x[rs1];
    const auto holds = [at = a + immediate](AddressRange device) { return device.contains(at); };
    if (!(is_store(op) || is_update(op)) || std::ranges::none_of(controls, holds)) return {};
    return {truncated(op, x[rs2].bits), x[rs2].origin};
  }

  // This is for the instructions that cached blocks run. `a` and `b` are the operands' values.
  [[gnu::always_inline]] void follow(Op op, const Instruction& instruction, std::uint32_t a,
                                     std::uint32_t b) {
    const InstructionSpec& spec = spec_of(op);
    const Secrecy of_a = x[instruction.rs1];
    const std::uint32_t address = a + instruction.immediate;
    Secrecy result;
    if (spec.effect == Effect::compute) {
      const Secrecy of_b = spec.format == Format::registers ? x[instruction.rs2] : Secrecy{};
      result = of_a | of_b;
      if (result) result.bits = secret_bits_of(op, a, of_a.bits, b, of_b.bits);
    } else if (spec.effect == Effect::load) {
      result = memory.load(address, spec.bytes);
      result = Secrecy{spec.meaning(result.bits, spec.bytes), result.origin} | of_a.spread();
    } else if (spec.effect == Effect::store) {
      memory.store(address, spec.bytes, x[instruction.rs2] | of_a.spread());
    }
    set(instruction.rd, result);
  }

  void set(unsigned index, Secrecy secrecy) {
    if (index != 0) x[index] = secrecy;
  }

  SecretMap& memory;
  std::array<Secrecy, 32> x{};
  std::map<std::uint32_t, Secrecy> csrs;
  std::vector<AddressRange> controls;  // the devices that interrupt the core or switch it off
  // Takes the operands' secrecy, and gives the result's.
  std::function<Secrecy(Secrecy)> through_coprocessor;
};

}  // namespace ringvp::models
