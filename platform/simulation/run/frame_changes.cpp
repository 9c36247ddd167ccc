#include "platform/simulation/run/frame_changes.h"

#include <bitset>

#include "models/cpu/core.h"

namespace ringvp::platform {
namespace {

using Registers = std::bitset<32>;

constexpr Registers kPointerAlone = 1U << models::kStackPointer;

bool offsets_one_of(const models::Instruction& instruction, Registers registers) {
  return models::makes_frames(instruction.op) &&
         (registers[instruction.rs1] ||
          (instruction.op == models::Op::add && registers[instruction.rs2]));
}

}  // namespace

bool FrameChanges::include(const models::Retired& retiring) {
  if (offsets_one_of(retiring.instruction, kPointerAlone))
    return !completes_an_address(retiring.pc);
  if (!models::makes_frames(retiring.instruction.op)) return false;
  const auto [known, fresh] = derives_from_pointer_.try_emplace(retiring.pc);
  if (fresh) known->second = derives_from_pointer(retiring.pc);
  return known->second;
}

std::uint32_t FrameChanges::bits_at(std::uint32_t address) const {
  std::uint32_t bits = 0;
  simulation_.peek(address, bytes_of(bits));
  return bits;
}

// The second half of `la sp` looks like a frame. The bits before it may only look like the first
// half, so their result is checked.
bool FrameChanges::completes_an_address(std::uint32_t pc) const {
  const auto [op, rd, rs1, rs2, upper] = models::decode(bits_at(pc - 4));
  if (rd != models::kStackPointer || (op != models::Op::lui && op != models::Op::auipc))
    return false;
  return simulation_.core().x(rd) == upper + (op == models::Op::auipc ? pc - 4 : 0);
}

// Clang works out in other registers where an array of variable length ends. This follows them
// from the function's start, in the order of the code.
bool FrameChanges::derives_from_pointer(std::uint32_t pc) const {
  constexpr std::uint32_t kLongestWay = 1 << 16;
  constexpr Registers kKeptByCalls = 0x0ffc0304;  // sp, and s0 to s11
  const Program::Function* function = simulation_.program().function_at(pc);
  if (function == nullptr || pc - function->address > kLongestWay) return false;
  Registers derived = kPointerAlone;
  for (std::uint32_t at = function->address; at < pc; at += models::length_of(bits_at(at))) {
    const models::Instruction instruction = models::decode(bits_at(at));
    if (instruction.rd == 0) continue;
    const bool derives = offsets_one_of(instruction, derived);
    if (models::effect_of(instruction.op) == models::Effect::jump) derived &= kKeptByCalls;
    derived[instruction.rd] = derives;
    // After a switch, the copies belong to another stack.
    if (!derived[models::kStackPointer]) derived = kPointerAlone;
  }
  return offsets_one_of(models::decode(bits_at(pc)), derived);
}

}  // namespace ringvp::platform
