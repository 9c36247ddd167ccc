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
  BlockEmitter(const DirectMemories& memory, BlockCache& blocks, const JumpEntry* jumps,
               bool counting)
      : memory_(memory), blocks_(blocks), jumps_(jumps), a_(counting) {}

  std::size_t emit_gate(std::uint8_t* place) override {
    begin(place);
    for (const Gpq& saved : kSaved) a_.push(saved);
    a_.lea(kHart, ptr(rdi, kHartBias));
    a_.mov(rax, rsi);
    a_.mov(kRam, memory_.ram.bytes);
    for (unsigned i = 0; i < vectors(); ++i) a_.pxor(xmm(i), xmm(i));
    a_.exchange_state([&](const Gp& host, const Mem& slot) { a_.mov(host, slot); });
    a_.jmp(rax);

    // Exits arrive with the position in rax.
    exit_to_step_ = place + a_.offset();
    a_.mov(ecx, BlockExit::needs_step);
    const Label leave = a_.newLabel();
    a_.jmp(leave);
    exit_to_block_ = place + a_.offset();
    a_.mov(ecx, BlockExit::next_block);
    a_.bind(leave);
    a_.mov(field(offsetof(Hart, position), 8), rax);
    a_.mov(eax, ecx);
    for (unsigned i = 0; i < vectors(); ++i) {
      a_.paddd(xmm(i), counts_field(i));
      a_.movdqa(counts_field(i), xmm(i));
    }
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
    if (last[-1].instruction.op != Op::jalr)
      leave_for(last->position, last, 0, last->counts, last[-1].fetch());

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
    // An instruction that is left undone has not been issued.
    HartAssembler::Logged logged = a_.logged;
    if (!taken && a_.counting()) --logged.issues;
    return side_exits_.emplace_back(SideExit{a_.newLabel(), &step, taken, logged}).label;
  }

  void spend(const BlockStep* end, unsigned extra_cycles) {
    a_.sub(kBudget, end->cycles + extra_cycles);
    a_.advance_logs();
  }
  [[nodiscard]] unsigned vectors() const { return counted_bytes(a_.counting()) / 16; }
  static Mem counts_field(std::size_t vector) {
    return field(offsetof(Hart, counts) + 16 * vector, 16);
  }
  void count(const StaticCounts& counts) {
    const Label label = constants_.emplace_back(a_.newLabel(), counts).first;
    const auto quarters =
        std::bit_cast<std::array<std::array<Word, 4>, sizeof counts / 16>>(counts);
    for (unsigned i = 0; i < vectors(); ++i) {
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
    const Fetch fetch = (&step == first_ ? step : (&step)[-1]).fetch();
    if (const std::optional<Position> again = retry_in_flash(step, memory_))
      return leave_for(*again, &step, 0, step.counts, fetch);
    spend(&step, 0);
    count(step.counts);
    a_.mov(rax, step.position.bits());
    exit_after(fetch, exit_to_step_);
  }

  // Leaves the block once the steps before `end` have run, with these counts and fetch wires.
  void leave_for(Position target, const BlockStep* end, unsigned extra_cycles,
                 const StaticCounts& counts, const Fetch& fetch) {
    spend(end, extra_cycles);
    if (const Block& next = blocks_.at(target); !next.empty()) chain(next, counts, fetch);
    count(counts);
    a_.mov(rax, target.bits());
    exit_after(fetch, exit_to_block_);
  }

  // Falls through if the next block does not fit, or has no translation yet.
  void chain(const Block& next, StaticCounts counts, const Fetch& fetch) {
    const BlockStep& first = next.steps[0];
    const auto entry = reinterpret_cast<std::uintptr_t>(jumps_ + jump_index(first.position));
    const Label cannot = a_.newLabel();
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
    leave_for({step.pc() + step.instruction.immediate}, dropped, step.taken_cycles, counts, fetch);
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
    emit_taken(step);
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
    a_.and_(eax, constant(~1U));
    a_.imul(ecx, eax, sizeof(JumpEntry) / 2);
    a_.and_(ecx, (kJumpEntries - 1) * sizeof(JumpEntry));
    a_.add(rcx, qword_ptr_rel(reinterpret_cast<std::uintptr_t>(table_address_)));
    const Label cannot = a_.newLabel();
    a_.cmp(rax, qword_ptr(rcx));
    a_.jne(cannot);
    a_.cmp(kBudget.r32(), dword_ptr(rcx, offsetof(JumpEntry, most_cycles)));
    a_.jl(cannot);
    if (a_.counting()) count_fetch_toggles(step.fetch());
    a_.jmp(qword_ptr(rcx, offsetof(JumpEntry, code)));
    a_.bind(cannot);
    exit_after(step.fetch(), exit_to_block_);
  }

  // rcx points to the entry of the next block.
  void count_fetch_toggles(const Fetch& before) {
    const auto count_flips = [&](Word value, std::size_t wire, std::size_t counter,
                                 Word mask = ~0U) {
      a_.mov(eax, constant(value));
      a_.xor_(eax, dword_ptr(rcx, static_cast<int>(offsetof(JumpEntry, first) + wire)));
      if (mask != ~0U) a_.and_(eax, constant(mask));
      a_.popcnt(eax, eax);
      a_.add(field(counter), eax);
    };
    count_flips(before.pc, offsetof(Fetch, pc), offsetof(Hart, counts.toggles.pc));
    count_flips(before.instruction, offsetof(Fetch, instruction),
                offsetof(Hart, counts.toggles.instruction));
    count_flips(before.decoded, offsetof(Fetch, decoded), offsetof(Hart, counts.toggles.decoded));
    count_flips(before.decoded, offsetof(Fetch, decoded), offsetof(Hart, counts.select_toggles),
                kSelectsMask);
  }

  DirectMemories memory_;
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

std::unique_ptr<ringvp::models::Emitter> make_emitter(const DirectMemories& memory,
                                                      BlockCache& blocks, const JumpEntry* jumps,
                                                      bool counting) {
  return std::make_unique<BlockEmitter>(memory, blocks, jumps, counting);
}

}  // namespace ringvp::models::x86
