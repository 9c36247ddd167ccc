#include "models/cpu/x86/emitter.h"

#include <bit>
#include <cstddef>
#include <stdexcept>

#include "models/cpu/x86/operations.h"
#include "models/cpu/x86/translations.h"

namespace ringvp::models::x86 {
namespace {

constexpr std::array kSaved = {rbx, rbp, r12, r13, r14, r15};

// Enters, leaves and chains blocks, and books their cycles.
class BlockEmitter final : public ringvp::models::Emitter, private ErrorHandler {
 public:
  BlockEmitter(const DirectMemory& memory, BlockCache& blocks, const JumpEntry* jumps,
               bool counting)
      : memory_(memory), blocks_(blocks), jumps_(jumps), a_(counting) {}

  std::size_t emit_gate(std::uint8_t* place) override {
    begin(place);
    for (const Gpq& saved : kSaved) a_.push(saved);
    a_.lea(kHart, ptr(rdi, kHartBias));
    a_.mov(rax, rsi);
    a_.mov(kRam, memory_.bytes);
    a_.pxor(kCounts, kCounts);
    a_.exchange_state([&](const Gp& host, const Mem& slot) { a_.mov(host, slot); });
    a_.jmp(rax);

    // Exits arrive with the position in eax.
    exit_to_step_ = place + a_.offset();
    a_.mov(ecx, BlockExit::needs_step);
    const Label leave = a_.newLabel();
    a_.jmp(leave);
    exit_to_block_ = place + a_.offset();
    a_.mov(ecx, BlockExit::next_block);
    a_.bind(leave);
    a_.mov(field(offsetof(Hart, position)), eax);
    a_.mov(eax, ecx);
    a_.paddd(kCounts, field(offsetof(Hart, counts), 16));
    a_.movdqa(field(offsetof(Hart, counts), 16), kCounts);
    a_.exchange_state([&](const Gp& host, const Mem& slot) { a_.mov(slot, host); });
    for (std::size_t i = kSaved.size(); i-- != 0;) a_.pop(kSaved[i]);
    a_.ret();
    a_.align(AlignMode::kData, 8);
    table_address_ = place + a_.offset();
    a_.embedUInt64(reinterpret_cast<std::uintptr_t>(jumps_));
    return end(place);
  }

  std::size_t emit_block(std::uint8_t* place, const Block& block) override {
    begin(place);
    first_ = block.steps.data();
    start_ = a_.newLabel();
    a_.bind(start_);
    a_.logged = {};
    const BlockStep* last = &block.steps.back();
    for (const BlockStep* step = first_; step != last; ++step) emit(*step);
    if (last[-1].instruction.op != Op::jalr) leave_for(last->position, last, 0);

    for (const auto& [label, step, taken, logged] : side_exits_) {
      a_.bind(label);
      a_.logged = logged;
      taken ? take_branch(*step) : leave_to_step(*step);
    }
    a_.align(AlignMode::kData, 16);
    for (const auto& [label, counts] : constants_) {
      a_.bind(label);
      a_.embed(&counts, sizeof counts);
    }
    return end(place);
  }

 private:
  struct SideExit {
    Label label;
    const BlockStep* step;
    bool taken;  // a branch, or else a step for the core
    HartAssembler::Logged logged;
  };

  void handleError(Error /*error*/, const char* message, BaseEmitter* /*origin*/) override {
    throw std::logic_error(message);
  }

  void begin(std::uint8_t* place) {
    code_.reset();
    code_.init(Environment::host(), reinterpret_cast<std::uintptr_t>(place));
    code_.setErrorHandler(this);
    code_.attach(&a_);
    side_exits_.clear();
    constants_.clear();
  }

  std::size_t end(std::uint8_t* place) {
    code_.relocateToBase(reinterpret_cast<std::uintptr_t>(place));
    code_.copyFlattenedData(place, code_.codeSize());
    return code_.codeSize();
  }

  Label side_exit(const BlockStep& step, bool taken = false) {
    return side_exits_.emplace_back(SideExit{a_.newLabel(), &step, taken, a_.logged}).label;
  }

  void spend(const BlockStep* end, unsigned extra_cycles) {
    a_.sub(kBudget, end->cycles + extra_cycles);
    a_.advance_logs();
  }
  void count(const StaticCounts& counts) {
    a_.paddd(kCounts, ptr(constants_.emplace_back(a_.newLabel(), counts).first));
  }
  // While blocks are chained, the hart's fetch buses are out of date.
  void exit_after(const BlockStep& fetched, const void* exit) {
    if (a_.counting()) {
      a_.mov(field(offset_of(Wire::pc)), constant(fetched.pc()));
      a_.mov(field(offset_of(Wire::instruction)), constant(fetched.bits));
    }
    a_.jmp(exit);
  }

  void leave_to_step(const BlockStep& step) {
    spend(&step, 0);
    count(step.counts);
    a_.mov(eax, constant(step.position));
    exit_after(&step == first_ ? step : (&step)[-1], exit_to_step_);
  }

  // Leaves the block once the steps before `end` have run.
  void leave_for(timing::Position target, const BlockStep* end, unsigned extra_cycles) {
    spend(end, extra_cycles);
    if (const Block& next = blocks_.at(target); !next.empty()) chain(next, end);
    count(end->counts);
    a_.mov(eax, constant(target));
    exit_after(end[-1], exit_to_block_);
  }

  // Falls through if the next block does not fit, or has no translation yet.
  void chain(const Block& next, const BlockStep* end) {
    const BlockStep& first = next.steps[0];
    const auto entry = reinterpret_cast<std::uintptr_t>(jumps_ + jump_index(first.position));
    const Label cannot = a_.newLabel();
    a_.cmp(kBudget, next.most_cycles);
    a_.jl(cannot);
    if (&first != first_ && next.translation == nullptr) {
      a_.cmp(dword_ptr_rel(entry), constant(first.position));
      a_.jne(cannot);
    }
    StaticCounts counts = end->counts;
    counts.pc_toggles += std::popcount(end[-1].pc() ^ first.pc());
    counts.instruction_toggles += std::popcount(end[-1].bits ^ first.bits);
    count(counts);
    if (&first == first_) {
      a_.jmp(start_);
    } else if (next.translation != nullptr) {
      a_.jmp(next.translation);
    } else {
      a_.jmp(qword_ptr_rel(entry + offsetof(JumpEntry, code)));
    }
    a_.bind(cannot);
  }

  void take_branch(const BlockStep& step) {
    leave_for(timing::jump_to(step.pc() + step.instruction.immediate), &step + 1,
              timing::kTakenBranchExtra);
  }

  void emit(const BlockStep& step) {
    const Op op = step.instruction.op;
    switch (effect_of(op)) {
      case Effect::compute:
        if (step.instruction.rd == 0) return;
        if (is_division(op)) return emit_wide(a_, step, side_exit(step));
        if (translation_of(op).method == Translation::Method::high_product)
          return emit_wide(a_, step, Label());
        return emit_arithmetic(a_, step);
      case Effect::load:
      case Effect::store:
        return emit_access(a_, step, memory_, side_exit(step));
      case Effect::branch:
        return emit_branch(step);
      case Effect::jump:
        return emit_jump(step);
      default:
        return;
    }
  }

  void emit_branch(const BlockStep& step) {
    const auto [op, rd, rs1, rs2, immediate] = step.instruction;
    a_.emit(Inst::kIdCmp, a_.in_register(rs1, eax), rs2 == 0 ? Operand(Imm(0)) : a_.guest(rs2));
    if (static_cast<std::int32_t>(immediate) > 0) {
      a_.j(translation_of(op).condition, side_exit(step, true));
      return;
    }
    // A backward branch is usually taken, so that is the straight path.
    const Label not_taken = a_.newLabel();
    a_.j(negateCond(translation_of(op).condition), not_taken);
    take_branch(step);
    a_.bind(not_taken);
  }

  void emit_jump(const BlockStep& step) {
    const auto [op, rd, rs1, rs2, immediate] = step.instruction;
    if (op == Op::jalr)
      a_.lea(eax, ptr(a_.in_register(rs1, eax).r64(), static_cast<int>(immediate)));
    if (rd != 0) a_.write(rd, constant(step.pc() + length_of(step.bits)));
    if (op == Op::jal) return;
    spend(&step + 1, 0);
    count((&step + 1)->counts);
    a_.shr(eax, 1);
    a_.mov(ecx, eax);
    a_.bt(eax, 0);
    a_.adc(eax, eax);  // timing::jump_to
    a_.and_(ecx, kJumpEntries - 1);
    a_.shl(ecx, std::countr_zero(sizeof(JumpEntry)));
    a_.add(rcx, qword_ptr_rel(reinterpret_cast<std::uintptr_t>(table_address_)));
    const Label cannot = a_.newLabel();
    a_.cmp(eax, dword_ptr(rcx));
    a_.jne(cannot);
    a_.cmp(kBudget, qword_ptr(rcx, offsetof(JumpEntry, most_cycles)));
    a_.jl(cannot);
    if (a_.counting()) {
      a_.and_(eax, ~1);
      count_toggles_of_eax(offset_of(Wire::pc), step.pc());
      a_.mov(eax, dword_ptr(rcx, offsetof(JumpEntry, bits)));
      count_toggles_of_eax(offset_of(Wire::instruction), step.bits);
    }
    a_.jmp(qword_ptr(rcx, offsetof(JumpEntry, code)));
    a_.bind(cannot);
    exit_after(step, exit_to_block_);
  }

  void count_toggles_of_eax(std::size_t wire, Word before) {
    a_.xor_(eax, constant(before));
    a_.popcnt(eax, eax);
    a_.add(field(wire + offsetof(CountedWire, toggles)), eax);
  }

  DirectMemory memory_;
  BlockCache& blocks_;
  const JumpEntry* jumps_;
  CodeHolder code_;
  HartAssembler a_;
  const void* exit_to_block_ = nullptr;
  const void* exit_to_step_ = nullptr;
  const void* table_address_ = nullptr;

  // These describe the block that is being translated.
  const BlockStep* first_ = nullptr;
  Label start_;
  std::vector<SideExit> side_exits_;
  std::vector<std::pair<Label, StaticCounts>> constants_;
};

}  // namespace

std::unique_ptr<ringvp::models::Emitter> make_emitter(const DirectMemory& memory,
                                                      BlockCache& blocks, const JumpEntry* jumps,
                                                      bool counting) {
  return std::make_unique<BlockEmitter>(memory, blocks, jumps, counting);
}

}  // namespace ringvp::models::x86
