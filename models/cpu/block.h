#pragma once

#include <cstdint>
#include <vector>

#include "models/cpu/hart.h"
#include "models/cpu/instruction.h"

namespace ringvp::models {

inline constexpr std::size_t kLongestBlock = 96;  // in instructions

// Other instructions are always left to single steps.
constexpr bool runs_in_blocks(Op op) {
  const Effect effect = effect_of(op);
  return effect != Effect::csr && effect != Effect::system && effect != Effect::atomic;
}

struct BlockStep;
struct InterpreterState;
// Runs from one step to the block's exit. The last two arguments stand in for the hart's cursors.
using Handler = BlockExit (*)(InterpreterState&, const BlockStep*, WireLog::Operands* log,
                              std::uint64_t tallies);

struct BlockStep {
  Handler handler = nullptr;
  Instruction instruction;
  Position position;
  std::uint32_t bits = 0;
  std::uint32_t multiplicand_cycles = 0;
  Issue issue;
  // A branch costs so much more if it is taken.
  BasicCounts taken_counts;
  std::uint32_t taken_cycles = 0;
  // These sum the earlier steps, with no branch taken and without the toggles into the first.
  std::uint32_t cycles = 0;
  StaticCounts counts;

  [[nodiscard]] std::uint32_t pc() const { return position.pc; }
  [[nodiscard]] Fetch fetch() const { return {pc(), bits, issue.decoded}; }
  [[nodiscard]] bool loads_from_flash() const {
    return position.loads_from_flash && effect_of(instruction.op) == Effect::load;
  }
};

// Adds what taking a branch costs to `counts`, and gives the fetch wires afterwards.
[[gnu::always_inline]] inline Fetch take_branch(const BlockStep* branch, StaticCounts& counts,
                                                bool counting) {
  const Fetch after{branch->pc(), branch->bits, branch[1].issue.decoded};
  counts.add<sizeof(BasicCounts)>(branch->taken_counts);
  if (!counting) return after;
  counts.add_toggles(branch->fetch(), after);
  counts.add_one_of(EnergyClass::taken_branch);
  return after;
}

// Where a step that has missed RAM tries again, unless it is left to the core.
inline std::optional<Position> retry_in_flash(const BlockStep& step, const DirectMemories& memory) {
  if (memory.flash.size == 0 || step.position.loads_from_flash ||
      effect_of(step.instruction.op) != Effect::load) {
    return std::nullopt;
  }
  return Position{step.pc(), step.position.buffer, true};
}

// Decoded instructions that follow each other when no branch is taken, through direct jumps. They
// touch only registers and aligned RAM, and leave before anything else. The last step is no
// instruction: it holds the totals, where execution goes on, and what a branch before it would
// drop. A load from flash changes the timing of what follows, so it is a block of its own.
struct Block {
  std::vector<BlockStep> steps;
  std::uint32_t most_cycles = 0;
  std::uint32_t runs = 0;
  const void* translation = nullptr;

  [[nodiscard]] bool empty() const { return steps.size() == 1; }
};

}  // namespace ringvp::models
