#include "models/cpu/interpreter.h"

#include <bit>
#include <cstring>
#include <utility>

#include "models/cpu/block_cache.h"

namespace ringvp::models {
namespace {

using Word = std::uint32_t;

using Operands = WireLog::Operands;

// Books the steps before `end`.
template <bool kCounting>
void settle(Hart& hart, const BlockStep* end, Operands* log, std::uint64_t tallies) {
  hart.budget -= end->cycles;
  hart.counts.add<counted_bytes(kCounting)>(end->counts);
  if constexpr (kCounting) {
    hart.log.operands = log;
    hart.log.tallies = tallies;
    if (end->counts.basic.instructions != 0) hart.fetch = end[-1].fetch();
  }
}

template <BlockExit kExit, bool kCounting>
BlockExit leave_before(InterpreterState& state, const BlockStep* step, Operands* log,
                       std::uint64_t tallies) {
  settle<kCounting>(state.hart, step, log, tallies);
  state.hart.position = step->position;
  return kExit;
}

BlockExit leave_for(Word target, Hart& hart) {
  hart.position = Position::after_jump(target);
  return BlockExit::next_block;
}

template <bool kCounting>
[[gnu::noinline]] BlockExit miss(InterpreterState& state, const BlockStep* step, Operands* log,
                                 std::uint64_t tallies) {
  const BlockExit exit = leave_before<BlockExit::needs_step, kCounting>(state, step, log, tallies);
  const std::optional<Position> again = retry_in_flash(*step, state.memory);
  if (!again) return exit;
  state.hart.position = *again;
  return BlockExit::next_block;
}

void log_issue(const Hart& hart, const Issue& issue, bool takes_port_b, bool has_result,
               Operands* log) {
  const Word b = hart.x[issue.port_b()];
  const Word operand = takes_port_b ? b : issue.immediate;
  log->port_a = hart.x[issue.port_a()];
  log->port_b = b;
  log->operand_b = operand;
  if (!has_result) log->result = log[-1].result;
}

// Where an instruction that computes has its result. Those that drop it share one handler.
enum class Target { nowhere, stack_pointer, other };

template <Op kOp, HandlerKind kKind, Target kTarget = Target::other, bool kFromFlash = false>
BlockExit handle(InterpreterState& state, const BlockStep* step, Operands* log,
                 std::uint64_t tallies) {
  Hart& hart = state.hart;
  const Instruction instruction = step->instruction;
  constexpr InstructionSpec kSpec = spec_of(kOp);
  constexpr bool kCounting = kKind.counts;
  constexpr bool kWrites = kTarget != Target::nowhere;
  const Word a = kSpec.format == Format::upper_from_pc ? step->pc() : hart.x[instruction.rs1];
  const auto write = [&](Word value) {
    if constexpr (kCounting) {
      log->result = value;
      tallies += WireLog::kOverwrittenInRegister * std::popcount(hart.x[instruction.rd] ^ value);
    }
    hart.x[instruction.rd] = value;
  };
  const auto give_up = [&] {
    return leave_before<BlockExit::needs_step, kCounting>(state, step, log, tallies);
  };
  const auto follow = [&](Word b) {
    if constexpr (kKind.follows_secrets) state.secrets->follow(kOp, instruction, a, b);
  };
  if constexpr (kKind.follows_secrets) {
    if (state.secrets->use_by(kOp, instruction)) [[unlikely]] {
      return give_up();
    }
  }
  if constexpr (kCounting) {
    log_issue(hart, step->issue, kWrites ? takes_port_b(kOp) : step->issue.takes_port_b,
              kSpec.effect == Effect::compute || kSpec.effect == Effect::load, log);
  }

  if constexpr (kSpec.effect == Effect::compute && kWrites) {
    const Word b =
        kSpec.format == Format::registers ? hart.x[instruction.rs2] : instruction.immediate;
    if (is_division(kOp) && b == 0) return give_up();
    if (kTarget == Target::stack_pointer && !hart.stack.contains(kSpec.meaning(a, b)))
        [[unlikely]] {
      return give_up();
    }
    if constexpr (kCounting && is_multiplication(kOp))
      tallies += WireLog::kMultiplicandOne * step->multiplicand_cycles * std::popcount(a);
    follow(b);
    write(kSpec.meaning(a, b));
  } else if constexpr (kSpec.effect == Effect::compute && kCounting) {
    const InstructionSpec& spec = spec_of(instruction.op);
    log->result = spec.meaning(
        spec.format == Format::upper_from_pc ? step->pc() : a,
        spec.format == Format::registers ? hart.x[instruction.rs2] : instruction.immediate);
  } else if constexpr (accesses_memory(kOp)) {
    constexpr unsigned kSize = kSpec.bytes;
    const Word address = a + instruction.immediate;
    const DirectMemory& memory = kFromFlash ? state.memory.flash : state.memory.ram;
    const Word offset = address - memory.base;
    if (offset >= memory.size || offset % kSize != 0 || state.watched.contains(address))
        [[unlikely]] {
      return miss<kCounting>(state, step, log, tallies);
    }
    Word data = 0;
    std::memcpy(&data, memory.bytes + offset, kSize);
    if constexpr (kSpec.effect == Effect::load) {
      write(kSpec.meaning(data, kSize));
    } else {
      if (hart.code_map[offset >> BlockCache::kMapShift] != 0) [[unlikely]] {
        return give_up();
      }
      const Word old = std::exchange(data, truncated(kOp, hart.x[instruction.rs2]));
      if constexpr (kCounting) tallies += WireLog::kOverwrittenInRam * std::popcount(old ^ data);
      std::memcpy(memory.bytes + offset, &data, kSize);
    }
    follow(0);
    if constexpr (kCounting) *hart.log.access++ = {offset, data};
  } else if constexpr (kSpec.effect == Effect::branch) {
    if (kSpec.meaning(a, hart.x[instruction.rs2]) != 0) {
      hart.budget -= step->taken_cycles;
      settle<kCounting>(hart, step + 1, log + 2, tallies);
      const Fetch after = take_branch(step, hart.counts, kCounting);
      if constexpr (kCounting) {
        log_issue(hart, step[1].issue, step[1].issue.takes_port_b, false, log + 1);
        hart.fetch = after;
      }
      return leave_for(step->pc() + instruction.immediate, hart);
    }
  } else if constexpr (kSpec.effect == Effect::jump) {
    follow(0);
    if (instruction.rd != 0) write(step->pc() + length_of(step->bits));
    if constexpr (kOp == Op::jalr) {
      settle<kCounting>(hart, step + 1, log + 1, tallies);
      return leave_for((a + instruction.immediate) & ~1U, hart);
    }
  }
  return step[1].handler(state, step + 1, log + (kCounting ? 1 : 0), tallies);
}

template <Op kOp, HandlerKind kKind>
Handler handler_of(unsigned rd, bool loads_from_flash) {
  if constexpr (effect_of(kOp) == Effect::compute) {
    if (rd == 0) return &handle<Op::add, kKind, Target::nowhere>;
  }
  if constexpr (makes_frames(kOp)) {
    if (rd == kStackPointer) return &handle<kOp, kKind, Target::stack_pointer>;
  }
  if constexpr (effect_of(kOp) == Effect::load) {
    if (loads_from_flash) return &handle<kOp, kKind, Target::other, true>;
  }
  if constexpr (runs_in_blocks(kOp)) return &handle<kOp, kKind>;
  return nullptr;
}

template <HandlerKind kKind, std::size_t... kOps>
constexpr auto choosers(std::index_sequence<kOps...> /*ops*/) {
  return std::array{&handler_of<static_cast<Op>(kOps), kKind>...};
}

}  // namespace

Handler handler_for(const Instruction& instruction, HandlerKind kind, bool loads_from_flash) {
  constexpr std::make_index_sequence<kInstructions.size()> kOps;
  static constexpr std::array kChoosers = {
      choosers<HandlerKind{false, false}>(kOps), choosers<HandlerKind{true, false}>(kOps),
      choosers<HandlerKind{false, true}>(kOps), choosers<HandlerKind{true, true}>(kOps)};
  const auto& of_kind = kChoosers[(kind.counts ? 1 : 0) + (kind.follows_secrets ? 2 : 0)];
  return of_kind[index_of(instruction.op)](instruction.rd, loads_from_flash);
}

Handler handler_for_end(bool counting) {
  return counting ? &leave_before<BlockExit::next_block, true>
                  : &leave_before<BlockExit::next_block, false>;
}

BlockExit interpret(InterpreterState& state, const Block& block) {
  const BlockStep& first = block.steps[0];
  return first.handler(state, &first, state.hart.log.operands, state.hart.log.tallies);
}

}  // namespace ringvp::models
