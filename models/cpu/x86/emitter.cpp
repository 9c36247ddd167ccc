#include "models/cpu/x86/emitter.h"

#include <bit>
#include <cstddef>
#include <stdexcept>

#include "models/cpu/x86/gate.h"
#include "models/cpu/x86/operations.h"
#include "models/cpu/x86/translations.h"

namespace ringvp::models::x86 {
namespace {

constexpr std::ptrdiff_t kHostCacheBytes = 2 << 20;

// Leaves and chains blocks, and books their cycles.
class BlockEmitter final : public ringvp::models::Emitter, private ErrorHandler {
 public:
  BlockEmitter(const DirectMemories& memory, BlockCache& blocks, const JumpEntry* jumps,
               BlockDuties duties)
      : memory_(memory), blocks_(blocks), jumps_(jumps), a_(duties) {}

  std::size_t emit_gate(std::uint8_t* place) override {
    begin(place);
    gate_ = x86::emit_gate(a_, place, memory_.ram, jumps_);
    return end(place);
  }

  std::size_t emit_block(std::uint8_t* place, const Block& block) override {
    begin(place);
    first_ = block.steps.data();
    start_ = a_.new_label();
    if (place - static_cast<const std::uint8_t*>(gate_.exit_to_step) > kHostCacheBytes)
      prefetch(block);
    a_.bind(start_);
    a_.logged = {};
    const BlockStep* last = &block.steps.back();
    for (const BlockStep* step = first_; step != last; ++step) emit(*step);
    if (last[-1].instruction.op != Op::jalr) {
      spend(last, last->run);
      leave_for(last->position, last->counts, last->fetched);
    }

    for (const auto& [label, step, taken, logged] : side_exits_) {
      a_.bind(label);
      a_.logged = logged;
      taken ? emit_taken(*step) : leave_before(*step);
    }
    a_.align(AlignMode::kData, 16);
    for (const auto& [label, counts] : constants_) {
      a_.bind(label);
      a_.embed(&counts, counted_bytes(a_.counting()));
    }
    return end(place);
  }

 private:
  struct SideExit {
    Label label;
    const BlockStep* step;
    bool taken;  // a branch, or else a step that this block cannot take
    HartAssembler::Logged logged;
  };

  void handle_error(Error /*error*/, const char* message, BaseEmitter* /*origin*/) override {
    throw std::logic_error(message);
  }

  void begin(std::uint8_t* place) {
    code_.reset();
    code_.init(Environment::host(), reinterpret_cast<std::uintptr_t>(place));
    code_.set_error_handler(this);
    code_.attach(&a_);
    side_exits_.clear();
    constants_.clear();
  }

  std::size_t end(std::uint8_t* place) {
    code_.relocate_to_base(reinterpret_cast<std::uintptr_t>(place));
    code_.copy_flattened_data(place, code_.code_size());
    return code_.code_size();
  }

  // A host fetches code that it has not run lately one line at a time, but data many at once.
  void prefetch(const Block& block) {
    const std::size_t bytes = block.steps.size() * (a_.counting() ? 48 : 16);
    for (std::size_t line = 64; line < bytes; line += 64)
      a_.prefetcht1(ptr(start_, static_cast<int>(line)));
  }

  Label side_exit(const BlockStep& step, bool taken = false) {
    // An instruction that is left undone has not been issued.
    HartAssembler::Logged logged = a_.logged;
    if (!taken && a_.counting()) --logged.issues;
    return side_exits_.emplace_back(SideExit{a_.new_label(), &step, taken, logged}).label;
  }

  // The run's steps are those before `end`.
  void spend(const BlockStep* end, WireLog::Run run, unsigned extra_cycles = 0) {
    a_.sub(kBudget, end->cycles + extra_cycles);
    a_.advance_logs(run);
  }
  void count(const StaticCounts& counts) {
    const Label label = constants_.emplace_back(a_.new_label(), counts).first;
    const auto quarters =
        std::bit_cast<std::array<std::array<Word, 4>, sizeof counts / 16>>(counts);
    for (unsigned i = 0; i < a_.vectors(); ++i) {
      if (quarters[i] != std::array<Word, 4>{})
        a_.paddd(xmm(i), ptr(label, static_cast<int>(16 * i)));
    }
  }
  // While blocks are chained, the hart's fetch wires are out of date.
  void exit_after(const Fetch& fetch, const void* exit) {
    if (a_.counting()) {
      a_.mov(field(offsetof(Hart, fetch.pc)), constant(fetch.pc));
      a_.mov(field(offsetof(Hart, fetch.instruction)), constant(fetch.instruction));
      a_.mov(field(offsetof(Hart, fetch.decoded)), constant(fetch.decoded));
    }
    a_.jmp(exit);
  }

  void leave_before(const BlockStep& step) {
    if (retries_in_flash(step, memory_)) {
      spend(&step, step.run);
      return leave_for(retried(step, Attempt::in_flash), step.counts, step.fetched);
    }
    a_.mov(rcx, &step);
    a_.jmp(retries_misaligned(step) ? gate_.retry_misaligned : gate_.exit_to_step);
  }

  // The cycles are spent, and these are the counts and the fetch wires.
  void leave_for(Position target, const StaticCounts& counts, const Fetch& fetch) {
    const Block& next = blocks_.at(target);
    if (!next.empty() && !next.is_restless) chain(next, counts, fetch);
    count(counts);
    a_.mov(rax, target.bits());
    exit_after(fetch, next.is_restless ? gate_.go_to_block : gate_.exit_to_block);
  }

  // Falls through if the next block does not fit, or has no translation yet.
  void chain(const Block& next, StaticCounts counts, const Fetch& fetch) {
    const BlockStep& first = next.steps[0];
    const auto entry = reinterpret_cast<std::uintptr_t>(jumps_ + jump_index(first.position));
    const Label cannot = a_.new_label();
    a_.cmp(kBudget, next.most_cycles);
    a_.jl(cannot);
    if (&first != first_ && next.translation == nullptr) {
      a_.mov(rax, first.position.bits());
      a_.cmp(qword_ptr_rel(entry), rax);
      a_.jne(cannot);
    }
    counts.add_toggles(fetch, first.fetch());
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

  void emit_taken(const BlockStep& step) {
    const BlockStep* dropped = &step + 1;
    const HartAssembler::Logged not_taken = a_.logged;
    a_.log_issue(dropped->issue, false);
    StaticCounts counts = dropped->counts;
    const Fetch fetch = take_branch(&step, counts, a_.counting());
    spend(dropped, step.taken_run(), step.taken_cycles);
    leave_for({step.pc() + step.instruction.immediate}, counts, fetch);
    a_.logged = not_taken;
  }

  void emit(const BlockStep& step) {
    const Op op = step.instruction.op;
    a_.log_issue(step.issue, has_result(step.instruction));
    switch (effect_of(op)) {
      case Effect::compute:
        if (step.instruction.rd == 0 && !a_.counting()) return;
        if (is_multiplication(op) && a_.counting()) {
          a_.tally_ones(a_.guest(step.instruction.rs1), eax,
                        WireLog::kMultiplicandOne * step.multiplicand_cycles);
        }
        if (is_division(op)) return emit_wide(a_, step, side_exit(step));
        if (translation_of(op).method == Translation::Method::high_product)
          return emit_wide(a_, step, Label());
        return emit_arithmetic(a_, step,
                               step.instruction.rd == kStackPointer ? side_exit(step) : Label());
      case Effect::load:
      case Effect::store:
        return emit_access(a_, step, memory_, side_exit(step));
      case Effect::csr:
        return emit_csr(a_, step, side_exit(step));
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
    const Label not_taken = a_.new_label();
    a_.j(negate_cond(translation_of(op).condition), not_taken);
    emit_taken(step);
    a_.bind(not_taken);
  }

  void emit_jump(const BlockStep& step) {
    const auto [op, rd, rs1, rs2, immediate] = step.instruction;
    if (op == Op::jalr)
      a_.lea(eax, ptr(a_.in_register(rs1, eax).r64(), static_cast<int>(immediate)));
    if (rd != 0) a_.write(rd, constant(step.pc() + length_of(step.bits)));
    if (op == Op::jal) return;
    const BlockStep* end = &step + 1;
    spend(end, end->run);
    count(end->counts);
    a_.and_(eax, constant(~1U));
    a_.mov(ecx, eax);
    emit_look_up(a_, gate_, &end->fetched);
    exit_after(end->fetched, gate_.exit_to_block);
  }

  DirectMemories memory_;
  BlockCache& blocks_;
  const JumpEntry* jumps_;
  CodeHolder code_;
  HartAssembler a_;
  Gate gate_{};

  // These describe the block that is being translated.
  const BlockStep* first_ = nullptr;
  Label start_;
  std::vector<SideExit> side_exits_;
  std::vector<std::pair<Label, StaticCounts>> constants_;
};

}  // namespace

std::unique_ptr<ringvp::models::Emitter> make_emitter(const DirectMemories& memory,
                                                      BlockCache& blocks, const JumpEntry* jumps,
                                                      BlockDuties duties) {
  return std::make_unique<BlockEmitter>(memory, blocks, jumps, duties);
}

}  // namespace ringvp::models::x86
