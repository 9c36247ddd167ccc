#include "models/cpu/interpreter.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "models/cpu/code_map.h"

namespace ringvp::models {
namespace {

using Word = std::uint32_t;

using Operands = WireLog::Operands;

// Handlers that count also leave a trail, which costs them little.
struct HandlerKind {
  bool counts;
  bool follows_secrets;
};

// Books the steps before `end`.
template <bool kCounting>
void settle(Hart& hart, const BlockStep* end, WireLog::Run run, Operands* log,
            std::uint64_t tallies) {
  hart.budget -= end->cycles;
  hart.counts.add<counted_bytes(kCounting)>(end->counts);
  if constexpr (kCounting) {
    WireLog::note_of(std::exchange(hart.log.operands, log)).run = run;
    hart.log.tallies = tallies;
    hart.fetch = end->fetched;
  }
}

template <BlockExit kExit, bool kCounting>
BlockExit leave_before(InterpreterState& state, const BlockStep* step, Operands* log,
                       std::uint64_t tallies) {
  settle<kCounting>(state.hart, step, step->run, log, tallies);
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
  const Word address = state.hart.x[step->instruction.rs1] + step->instruction.immediate;
  const Attempt again = retries_in_flash(*step, state.memory) ? Attempt::in_flash
                        : retries_misaligned(*step)           ? static_cast<Attempt>(address % 4)
                                                              : Attempt::first;
  if (again == Attempt::first) return exit;
  state.hart.position = retried(*step, again);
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

enum class Reach { aligned_ram, misaligned_ram, flash };

void log_access(Hart& hart, Word offset, Word data, unsigned first_part) {
  const unsigned bits = 8 * first_part;
  if (first_part != 0) *hart.log.access++ = {offset, data & ((1U << bits) - 1)};
  *hart.log.access++ = {offset + first_part, data >> bits};
}

template <Op kOp, HandlerKind kKind, Target kTarget = Target::other,
          Reach kReach = Reach::aligned_ram>
BlockExit handle(InterpreterState& state, const BlockStep* step, Operands* log,
                 std::uint64_t tallies) {
  Hart& hart = state.hart;
  const Instruction instruction = step->instruction;
  constexpr InstructionSpec kSpec = spec_of(kOp);
  constexpr bool kCounting = kKind.counts;
  constexpr int kEntries = kCounting ? 1 : 0;  // Otherwise there is no log.
  constexpr bool kWrites = kTarget != Target::nowhere;
  const Word a = kSpec.format == Format::upper_from_pc ? step->pc() : hart.x[instruction.rs1];
  const auto tally_overwritten = [&](std::uint64_t unit, Word flips) {
    tallies += unit * (WireLog::note_of(log).overwritten = std::popcount(flips));
  };
  const auto write = [&](Word value) {
    if constexpr (kCounting) {
      log->result = value;
      tally_overwritten(WireLog::kOverwrittenInRegister, hart.x[instruction.rd] ^ value);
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
    const DirectMemory& memory = kReach == Reach::flash ? state.memory.flash : state.memory.ram;
    const Word offset = address - memory.base;
    constexpr bool kIsAligned = kReach != Reach::misaligned_ram;
    const bool is_there = kIsAligned
                              ? offset < memory.size && offset % kSize == 0
                              : memory.holds(address, kSize) && offset % 4 == step->misalignment();
    if (!is_there || state.watched.contains(address)) [[unlikely]] {
      return miss<kCounting>(state, step, log, tallies);
    }
    Word data = 0;
    std::memcpy(&data, memory.bytes + offset, kSize);
    if constexpr (kSpec.effect == Effect::load) {
      write(kSpec.meaning(data, kSize));
    } else {
      const Word last = offset + (kIsAligned ? 0 : kSize - 1);
      if ((hart.code_map[offset >> CodeMap::kShift] | hart.code_map[last >> CodeMap::kShift]) != 0)
          [[unlikely]] {
        return give_up();
      }
      const Word old = std::exchange(data, truncated(kOp, hart.x[instruction.rs2]));
      if constexpr (kCounting) tally_overwritten(WireLog::kOverwrittenInRam, old ^ data);
      std::memcpy(memory.bytes + offset, &data, kSize);
    }
    follow(0);
    if constexpr (kCounting) log_access(hart, offset, data, kIsAligned ? 0 : step->first_part());
  } else if constexpr (kSpec.effect == Effect::csr) {
    const Csrs::Plain csr = Csrs::plain(instruction.immediate).value();
    if (csr.word == Csrs::mstatus && may_set_csr_bits(instruction) && hart.csrs.wakes())
      return give_up();
    const Word old = hart.csrs.get(csr);
    hart.csrs.set(csr, kSpec.meaning(old, kSpec.format == Format::csr ? a : instruction.rs1));
    if (instruction.rd != 0) write(old);
  } else if constexpr (kSpec.effect == Effect::branch) {
    if (kSpec.meaning(a, hart.x[instruction.rs2]) != 0) {
      hart.budget -= step->taken_cycles;
      settle<kCounting>(hart, step + 1, step->taken_run(), log + 2 * kEntries, tallies);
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
      settle<kCounting>(hart, step + 1, step[1].run, log + kEntries, tallies);
      return leave_for((a + instruction.immediate) & ~1U, hart);
    }
  }
  return step[1].handler(state, step + 1, log + kEntries, tallies);
}

template <Op kOp, HandlerKind kKind>
Handler handler_of(const BlockStep& step) {
  [[maybe_unused]] const unsigned rd = step.instruction.rd;
  if constexpr (effect_of(kOp) == Effect::compute) {
    if (rd == 0) return &handle<Op::add, kKind, Target::nowhere>;
  }
  if constexpr (makes_frames(kOp)) {
    if (rd == kStackPointer) return &handle<kOp, kKind, Target::stack_pointer>;
  }
  if constexpr (effect_of(kOp) == Effect::load) {
    if (step.loads_from_flash()) return &handle<kOp, kKind, Target::other, Reach::flash>;
  }
  if constexpr (runs_in_blocks(kOp) && spec_of(kOp).bytes > 1) {
    if (step.misalignment() != 0) return &handle<kOp, kKind, Target::other, Reach::misaligned_ram>;
  }
  if constexpr (runs_in_blocks(kOp)) return &handle<kOp, kKind>;
  return nullptr;
}

template <HandlerKind kKind, std::size_t... kOps>
constexpr auto choosers(std::index_sequence<kOps...> /*ops*/) {
  return std::array{&handler_of<static_cast<Op>(kOps), kKind>...};
}

}  // namespace

Handler handler_for(const BlockStep& step, BlockDuties duties) {
  constexpr std::make_index_sequence<kInstructions.size()> kOps;
  static constexpr std::array kChoosers = {
      choosers<HandlerKind{false, false}>(kOps), choosers<HandlerKind{true, false}>(kOps),
      choosers<HandlerKind{false, true}>(kOps), choosers<HandlerKind{true, true}>(kOps)};
  const auto& of_kind = kChoosers[(duties.counts ? 1 : 0) + (duties.follows_secrets ? 2 : 0)];
  return of_kind[index_of(step.instruction.op)](step);
}

Handler handler_for_end(BlockDuties duties) {
  return duties.counts ? &leave_before<BlockExit::next_block, true>
                       : &leave_before<BlockExit::next_block, false>;
}

BlockExit interpret(InterpreterState& state, Block& block) {
  const auto run = [&hart = state.hart, &state, first = block.steps.data()] {
    return first->handler(state, first, hart.log.operands, hart.log.tallies);
  };
  if (block.most_cycles <= state.hart.budget) return run();
  // For this once, the first step that is too late acts as the block's end.
  const auto late = std::ranges::lower_bound(block.steps.begin(), block.steps.end() - 1,
                                             state.hart.budget, {}, &BlockStep::cycles);
  const Handler own = std::exchange(late->handler, block.steps.back().handler);
  const BlockExit exit = run();
  late->handler = own;
  return exit;
}

}  // namespace ringvp::models
