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
// Runs from one step to the block's exit. The last two arguments are the result bus and its
// toggles.
using Handler = BlockExit (*)(InterpreterState&, const BlockStep*, std::uint32_t, std::uint32_t);

struct BlockStep {
  Handler handler = nullptr;
  Instruction instruction;
  timing::Position position = 0;
  std::uint32_t bits = 0;
  // These sum the earlier steps, with no branch taken and without the toggles into the first.
  std::uint32_t cycles = 0;
  StaticCounts counts;

  [[nodiscard]] std::uint32_t pc() const { return timing::address_of(position); }
};

// Decoded instructions that follow each other when no branch is taken, through direct jumps. They
// touch only registers and aligned RAM, and leave before anything else. The last step is no
// instruction: it holds the totals, and where execution goes on.
struct Block {
  std::vector<BlockStep> steps;
  std::uint32_t most_cycles = 0;
  std::uint32_t runs = 0;
  const void* translation = nullptr;

  [[nodiscard]] bool empty() const { return steps.size() == 1; }
};

}  // namespace ringvp::models
