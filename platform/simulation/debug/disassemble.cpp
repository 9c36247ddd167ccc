#include "platform/simulation/debug/disassemble.h"

#include <fmt/core.h>

#include <array>

#include "models/cpu/csrs.h"
#include "models/cpu/instruction.h"

namespace ringvp {
namespace {

// clang-format off
constexpr std::array kMnemonics = {
    "add", "sub", "sll", "slt", "sltu", "xor", "srl", "sra", "or", "and",
    "mul", "mulh", "mulhsu", "mulhu", "div", "divu", "rem", "remu",
    "addi", "slti", "sltiu", "xori", "ori", "andi", "slli", "srli", "srai", "lui", "auipc",
    "lb", "lh", "lw", "lbu", "lhu", "sb", "sh", "sw",
    "beq", "bne", "blt", "bge", "bltu", "bgeu", "jal", "jalr", "fence",
    "csrrw", "csrrs", "csrrc", "csrrwi", "csrrsi", "csrrci",
    "fence.i", "ecall", "ebreak", "mret", "wfi", "illegal"};
// clang-format on
static_assert(kMnemonics.size() == static_cast<std::size_t>(Op::illegal) + 1);

std::string csr_name(std::uint32_t number) {
  // clang-format off
  static constexpr std::array<CsrName, 7> kReadOnly = {{
      {0xc00, "cycle"}, {0xc01, "time"}, {0xc02, "instret"}, {0xf11, "mvendorid"},
      {0xc80, "cycleh"}, {0xc81, "timeh"}, {0xc82, "instreth"}}};
  // clang-format on
  for (const auto names : {csr_names(), std::span<const CsrName>(kReadOnly)}) {
    for (const CsrName& csr : names) {
      if (csr.number == number) return csr.name;
    }
  }
  return fmt::format("{:#x}", number);
}

std::string operands_of(const Instruction& instruction, std::uint32_t pc) {
  const Op op = instruction.op;
  const std::string_view rd = register_name(instruction.rd);
  const std::string_view rs1 = register_name(instruction.rs1);
  const std::string_view rs2 = register_name(instruction.rs2);
  const auto offset = static_cast<std::int32_t>(instruction.immediate);
  const std::uint32_t target = pc + instruction.immediate;
  if (is_register_arithmetic(op)) return fmt::format("{}, {}, {}", rd, rs1, rs2);
  if (op == Op::lui || op == Op::auipc)
    return fmt::format("{}, {:#x}", rd, instruction.immediate >> 12);
  if (is_arithmetic(op)) return fmt::format("{}, {}, {}", rd, rs1, offset);
  if (is_load(op) || op == Op::jalr) return fmt::format("{}, {}({})", rd, offset, rs1);
  if (is_store(op)) return fmt::format("{}, {}({})", rs2, offset, rs1);
  if (is_branch(op)) return fmt::format("{}, {}, {:#x}", rs1, rs2, target);
  if (op == Op::jal) return fmt::format("{}, {:#x}", rd, target);
  if (!is_csr_access(op)) return "";
  return fmt::format("{}, {}, {}", rd, csr_name(instruction.immediate),
                     op >= Op::csrrwi ? std::to_string(instruction.rs1) : std::string(rs1));
}

}  // namespace

std::string_view register_name(unsigned index) {
  static constexpr std::array<std::string_view, 32> kNames = {
      "zero", "ra", "sp", "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",
      "a1",   "a2", "a3", "a4", "a5",  "a6",  "a7", "s2", "s3", "s4", "s5",
      "s6",   "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"};
  return kNames[index];
}

std::string disassemble(std::uint32_t bits, std::uint32_t pc) {
  const Instruction instruction = decode(bits);
  const char* mnemonic = kMnemonics[static_cast<std::size_t>(instruction.op)];
  const std::string operands = operands_of(instruction, pc);
  return operands.empty() ? mnemonic : fmt::format("{} {}", mnemonic, operands);
}

}  // namespace ringvp
