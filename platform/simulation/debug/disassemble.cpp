#include "platform/simulation/debug/disassemble.h"

#include <fmt/core.h>

#include <array>

#include "models/cpu/csrs.h"
#include "models/cpu/instruction.h"

namespace ringvp::platform {
namespace {

std::string csr_name(std::uint32_t number) {
  // clang-format off
  static constexpr std::array<models::CsrName, 7> kReadOnly = {{
      {0xc00, "cycle"}, {0xc01, "time"}, {0xc02, "instret"}, {0xf11, "mvendorid"},
      {0xc80, "cycleh"}, {0xc81, "timeh"}, {0xc82, "instreth"}}};
  // clang-format on
  for (const auto names : {models::csr_names(), std::span<const models::CsrName>(kReadOnly)}) {
    for (const models::CsrName& csr : names) {
      if (csr.number == number) return csr.name;
    }
  }
  return fmt::format("{:#x}", number);
}

std::string operands_of(const models::Instruction& instruction, std::uint32_t pc) {
  const std::string_view rd = register_name(instruction.rd);
  const std::string_view rs1 = register_name(instruction.rs1);
  const std::string_view rs2 = register_name(instruction.rs2);
  const auto offset = static_cast<std::int32_t>(instruction.immediate);
  const std::uint32_t target = pc + instruction.immediate;
  switch (models::spec_of(instruction.op).format) {
    case models::Format::registers:
      return fmt::format("{}, {}, {}", rd, rs1, rs2);
    case models::Format::custom:
      return fmt::format("{}, {}, {}, {}", rd, rs1, rs2, instruction.immediate);
    case models::Format::immediate:
    case models::Format::shift:
      return fmt::format("{}, {}, {}", rd, rs1, offset);
    case models::Format::unary:
      return fmt::format("{}, {}", rd, rs1);
    case models::Format::reserve:
      return fmt::format("{}, ({})", rd, rs1);
    case models::Format::atomic:
      return fmt::format("{}, {}, ({})", rd, rs2, rs1);
    case models::Format::upper:
    case models::Format::upper_from_pc:
      return fmt::format("{}, {:#x}", rd, instruction.immediate >> 12);
    case models::Format::offset:
      return fmt::format("{}, {}({})", rd, offset, rs1);
    case models::Format::store:
      return fmt::format("{}, {}({})", rs2, offset, rs1);
    case models::Format::branch:
      return fmt::format("{}, {}, {:#x}", rs1, rs2, target);
    case models::Format::jump:
      return fmt::format("{}, {:#x}", rd, target);
    case models::Format::csr:
      return fmt::format("{}, {}, {}", rd, csr_name(instruction.immediate), rs1);
    case models::Format::csr_immediate:
      return fmt::format("{}, {}, {}", rd, csr_name(instruction.immediate), instruction.rs1);
    default:
      return "";
  }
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
  const models::Instruction instruction = models::decode(bits);
  const char* mnemonic = models::spec_of(instruction.op).mnemonic;
  const std::string operands = operands_of(instruction, pc);
  return operands.empty() ? mnemonic : fmt::format("{} {}", mnemonic, operands);
}

}  // namespace ringvp::platform
