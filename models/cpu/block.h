#pragma once

#include <cstdint>
#include <vector>

#include "models/cpu/hart.h"
#include "models/cpu/instruction.h"

namespace ringvp::models {

inline constexpr std::size_t kLongestBlock = 96;  // in instructions

// Other instructions are always left to single steps.
constexpr bool runs_in_blocks(Op op) {
  return effect_of(op) != Effect::csr && effect_of(op) != Effect::system;
}

struct BlockStep;
struct InterpreterState;
// Runs from one step to the block's exit. The last two arguments stand in for the hart's cursors.
using Handler = BlockExit (*)(InterpreterState&, const BlockStep*, WireLog::Operands* log,
                              std::uint64_t tallies);

struct BlockStep {
  Handler handler = nullptr;
  Instruction instruction;
  timing::Position position = 0;
  std::uint32_t bits = 0;
  Issue issue;
  // These sum the earlier steps, with no branch taken and without the toggles into the first.
  std::uint32_t cycles = 0;
  StaticCounts counts;

  [[nodiscard]] std::uint32_t pc() const { return timing::address_of(position); }
  [[nodiscard]] Fetch fetch() const { return {pc(), bits, issue.decoded}; }
};

// Adds what taking a branch costs to `counts`, and gives the fetch wires afterwards.
inline Fetch take_branch(const BlockStep* branch, StaticCounts& counts) {
  const Fetch after{branch->pc(), branch->bits, branch[1].issue.decoded};
  counts.add_toggles(branch->fetch(), after);
  counts.add_one_of(EnergyClass::taken_branch);
  return after;
}

// Decoded instructions that follow each other when no branch is taken, through direct jumps. They
// touch only registers and aligned RAM, and leave before anything else. The last step is no
// instruction: it holds the totals, where execution goes on, and what a branch before it would
// drop.
struct Block {
  std::vector<BlockStep> steps;
  std::uint32_t most_cycles = 0;
  std::uint32_t runs = 0;
  const void* translation = nullptr;

  [[nodiscard]] bool empty() const { return steps.size() == 1; }
};

}  // namespace ringvp::models
