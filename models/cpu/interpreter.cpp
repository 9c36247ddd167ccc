#include "models/cpu/interpreter.h"

#include <bit>
#include <cstring>
#include <utility>

#include "models/cpu/block_cache.h"

namespace ringvp::models {
namespace {

using Word = std::uint32_t;

// Books the steps before `end`.
void settle(Hart& hart, const BlockStep* end, Word result, Word toggles) {
  hart.budget -= end->cycles;
  hart.counts.instructions += end->counts.instructions;
  hart.counts.ram_accesses += end->counts.ram_accesses;
  hart.counts.pc_toggles += end->counts.pc_toggles;
  hart.counts.instruction_toggles += end->counts.instruction_toggles;
  hart[Wire::result] = {result, toggles};
  if (end->counts.instructions != 0) {
    hart[Wire::pc].value = end[-1].pc();
    hart[Wire::instruction].value = end[-1].bits;
  }
}

template <BlockExit kExit>
BlockExit leave_before(InterpreterState& state, const BlockStep* step, Word result, Word toggles) {
  settle(state.hart, step, result, toggles);
  state.hart.position = step->position;
  return kExit;
}

BlockExit leave_for(Word target, Hart& hart, const BlockStep* step, Word result, Word toggles) {
  settle(hart, step + 1, result, toggles);
  hart.position = timing::jump_to(target);
  return BlockExit::next_block;
}

template <Op kOp, bool kCounting>
BlockExit handle(InterpreterState& state, const BlockStep* step, Word result, Word toggles) {
  Hart& hart = state.hart;
  const Instruction& instruction = step->instruction;
  constexpr InstructionSpec kSpec = spec_of(kOp);
  const Word a = kSpec.format == Format::upper_from_pc ? step->pc() : hart.x[instruction.rs1];
  const auto write = [&](Word value) {
    hart.x[instruction.rd] = value;
    if constexpr (kCounting) toggles += std::popcount(std::exchange(result, value) ^ value);
  };
  const auto give_up = [&] {
    return leave_before<BlockExit::needs_step>(state, step, result, toggles);
  };

  if constexpr (kSpec.effect == Effect::compute) {
    const Word b =
        kSpec.format == Format::registers ? hart.x[instruction.rs2] : instruction.immediate;
    if (is_division(kOp) && b == 0) return give_up();
    write(kSpec.meaning(a, b));
  } else if constexpr (accesses_memory(kOp)) {
    constexpr unsigned kSize = kSpec.bytes;
    const Word address = a + instruction.immediate;
    const Word offset = address - state.memory.base;
    if (offset >= state.memory.size || offset % kSize != 0 || state.watched.contains(address))
        [[unlikely]] {
      return give_up();
    }
    Word data = 0;
    if constexpr (kSpec.effect == Effect::load) {
      std::memcpy(&data, state.memory.bytes + offset, kSize);
      write(kSpec.meaning(data, kSize));
    } else {
      if (hart.code_map[offset >> BlockCache::kMapShift] != 0) [[unlikely]] {
        return give_up();
      }
      data = truncated(kOp, hart.x[instruction.rs2]);
      std::memcpy(state.memory.bytes + offset, &data, kSize);
    }
    if constexpr (kCounting) {
      hart[Wire::ram_address].drive(offset);
      hart[Wire::ram_data].drive(data);
    }
  } else if constexpr (kSpec.effect == Effect::branch) {
    if (kSpec.meaning(a, hart.x[instruction.rs2]) != 0) {
      hart.budget -= timing::kTakenBranchExtra;
      return leave_for(step->pc() + instruction.immediate, hart, step, result, toggles);
    }
  } else if constexpr (kSpec.effect == Effect::jump) {
    if (instruction.rd != 0) write(step->pc() + length_of(step->bits));
    if constexpr (kOp == Op::jalr) {
      return leave_for((a + instruction.immediate) & ~1U, hart, step, result, toggles);
    }
  }
  return step[1].handler(state, step + 1, result, toggles);
}

template <bool kCounting, std::size_t... kOps>
constexpr auto handlers(std::index_sequence<kOps...> /*ops*/) {
  return std::array<Handler, sizeof...(kOps)>{(runs_in_blocks(static_cast<Op>(kOps))
                                                   ? &handle<static_cast<Op>(kOps), kCounting>
                                                   : nullptr)...};
}

}  // namespace

Handler handler_for(const Instruction& instruction, bool counting) {
  using Ops = std::make_index_sequence<kInstructions.size()>;
  static constexpr std::array kHandlers = {handlers<false>(Ops()), handlers<true>(Ops())};
  const bool does_nothing = effect_of(instruction.op) == Effect::compute && instruction.rd == 0;
  return kHandlers[counting ? 1 : 0]
                  [static_cast<std::size_t>(does_nothing ? Op::fence : instruction.op)];
}

Handler handler_for_end() { return &leave_before<BlockExit::next_block>; }

BlockExit interpret(InterpreterState& state, const Block& block) {
  Hart& hart = state.hart;
  const BlockStep& first = block.steps[0];
  hart[Wire::pc].drive(first.pc());
  hart[Wire::instruction].drive(first.bits);
  return first.handler(state, &first, hart[Wire::result].value, hart[Wire::result].toggles);
}

}  // namespace ringvp::models
