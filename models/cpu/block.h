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
  return effect != Effect::system && effect != Effect::atomic;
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
  Issue issue;
  std::uint8_t multiplicand_cycles = 0;
  // It waits so long for so many words to be fetched, and has its result so many cycles later.
  std::uint16_t fetch_cycles = 0, early_fetches = 0, work_cycles = 0;
  // A branch costs so much more if it is taken.
  std::uint16_t taken_cycles = 0, taken_fetches = 0;
  bool is_in_flash = false;
  // These sum up the earlier steps, with no branch taken and without the toggles into the first.
  std::uint8_t accesses = 0;
  WireLog::Run run{};
  Fetch fetched;  // The first step has its own here.
  std::uint32_t cycles = 0;
  StaticCounts counts;

  [[nodiscard]] std::uint32_t pc() const { return position.pc; }
  [[nodiscard]] Fetch fetch() const { return {pc(), bits, issue.decoded}; }
  [[nodiscard]] bool loads_from_flash() const {
    return position.attempt == Attempt::in_flash && effect_of(instruction.op) == Effect::load;
  }
  [[nodiscard]] unsigned misalignment() const { return index_of(position.attempt) % 4; }
  // Gives the bytes that a load or a store has in the first of its two words, or else 0.
  [[nodiscard]] unsigned first_part() const {
    return misalignment() + spec_of(instruction.op).bytes > 4 ? 4 - misalignment() : 0;
  }
  // The run that ends with this branch, taken, and with the issue of what it drops.
  [[nodiscard]] WireLog::Run taken_run() const { return {run.number + 1U, run.issues + 2U}; }
};

// Adds what taking a branch costs to `counts`, and gives the fetch wires afterwards.
[[gnu::always_inline]] inline Fetch take_branch(const BlockStep* branch, StaticCounts& counts,
                                                bool counting) {
  const Fetch after{branch->pc(), branch->bits, branch[1].issue.decoded};
  (branch->is_in_flash ? counts.basic.flash_reads : counts.basic.ram_reads) +=
      branch->taken_fetches;
  if (!counting) return after;
  counts.add_toggles(branch->fetch(), after);
  counts.add_one_of(EnergyClass::taken_branch);
  return after;
}

inline Position retried(const BlockStep& step, Attempt attempt) {
  return {step.pc(), step.position.buffer, attempt};
}
// A step that misses is tried again in flash, then as misaligned, and then left to the core.
inline bool retries_in_flash(const BlockStep& step, const DirectMemories& memory) {
  return memory.flash.size != 0 && step.position.attempt == Attempt::first &&
         effect_of(step.instruction.op) == Effect::load;
}
inline bool retries_misaligned(const BlockStep& step) {
  return step.misalignment() == 0 && spec_of(step.instruction.op).bytes > 1;
}

// Decoded instructions that follow each other when no branch is taken, through direct jumps. They
// touch only registers and memory, and leave before anything else. The last step is no instruction:
// it holds the totals, where execution goes on, and what a branch before it would drop.
struct Block {
  std::vector<BlockStep> steps;
  std::uint32_t most_cycles = 0;
  std::uint32_t runs = 0;
  const void* translation = nullptr;
  // Its code was rewritten lately. It is not translated, and no translation knows of it.
  bool is_restless = false;

  [[nodiscard]] bool empty() const { return steps.size() == 1; }
};

}  // namespace ringvp::models
