#include "models/cpu/x86/gate.h"

namespace ringvp::models::x86 {
namespace {

constexpr std::array kSaved = {rbx, rbp, r12, r13, r14, r15};
constexpr std::array<int, 3> kFetchWires = {offsetof(Fetch, pc), offsetof(Fetch, instruction),
                                            offsetof(Fetch, decoded)};

void emit_entry(HartAssembler& as, const DirectMemory& ram) {
  for (const auto& saved : kSaved) as.push(saved);
  as.lea(kHart, ptr(rdi, kHartBias));
  as.mov(rax, rsi);
  as.mov(kRam, ram.bytes);
  for (unsigned i = 0; i < as.vectors(); ++i) as.pxor(xmm(i), xmm(i));
  as.exchange_state([&](const Gp& host, const Mem& slot) { as.mov(host, slot); });
  as.jmp(rax);
}

// The position is in rax, and the reason in ecx.
void emit_exit(HartAssembler& as) {
  as.mov(field(offsetof(Hart, position), 8), rax);
  as.mov(eax, ecx);
  for (unsigned i = 0; i < as.vectors(); ++i) {
    const Mem counts = field(offsetof(Hart, counts) + 16 * i, 16);
    as.paddd(xmm(i), counts);
    as.movdqa(counts, xmm(i));
  }
  as.exchange_state([&](const Gp& host, const Mem& slot) { as.mov(slot, host); });
  for (std::size_t i = kSaved.size(); i-- != 0;) as.pop(kSaved[i]);
  as.ret();
}

// Books all that comes before the step in rcx, and gives its position in rax.
void emit_settling(HartAssembler& as) {
  const auto of_step = [](std::size_t offset, unsigned size = 4) {
    return ptr(rcx, static_cast<int>(offset), size);
  };
  as.mov(eax, of_step(offsetof(BlockStep, cycles)));
  as.sub(kBudget, rax);
  for (unsigned i = 0; i < as.vectors(); ++i)
    as.paddd(xmm(i), of_step(offsetof(BlockStep, counts) + 16 * i, 16));
  if (as.leaves_trail()) {
    as.mov(eax, of_step(offsetof(BlockStep, run)));
    as.mov(HartAssembler::run_note(), eax);
  }
  if (as.counting()) {
    as.imul(eax, of_step(offsetof(BlockStep, counts.basic.instructions)),
            sizeof(WireLog::Operands));
    as.add(kLog, rax);
    as.movzx(eax, of_step(offsetof(BlockStep, accesses), 1));
    as.lea(kAccessLog, ptr(kAccessLog, rax, std::countr_zero(sizeof(WireLog::Access))));
    for (const int wire : kFetchWires) {
      as.mov(eax, of_step(offsetof(BlockStep, fetched) + wire));
      as.mov(field(offsetof(Hart, fetch) + wire), eax);
    }
  }
  as.mov(rax, of_step(offsetof(BlockStep, position), 8));
}

}  // namespace

Gate emit_gate(HartAssembler& as, const std::uint8_t* place, const DirectMemory& ram,
               const JumpEntry* jumps) {
  Gate gate{};
  const Label exit = as.new_label(), to_step = as.new_label();
  emit_entry(as, ram);
  as.align(AlignMode::kData, 8);
  gate.table_address = place + as.offset();
  as.embed_uint64(reinterpret_cast<std::uintptr_t>(jumps));

  gate.retry_misaligned = place + as.offset();
  constexpr unsigned kAttemptShift = 8 * offsetof(Position, attempt);
  as.and_(eax, 3);
  as.jz(to_step);
  as.push(rax);
  emit_settling(as);
  as.pop(rcx);
  as.shl(rax, 64 - kAttemptShift);
  as.shrd(rax, rcx, 64 - kAttemptShift);

  gate.go_to_block = place + as.offset();
  as.mov(rcx, rax);
  as.shr(rcx, 32);
  as.imul(ecx, ecx, constant(Position::kMixer));
  as.shr(ecx, 24);
  as.lea(ecx, ptr(rax, rcx, 1));
  emit_look_up(as, gate, nullptr);

  gate.exit_to_block = place + as.offset();
  as.mov(ecx, BlockExit::next_block);
  as.bind(exit);
  emit_exit(as);

  gate.exit_to_step = place + as.offset();
  as.bind(to_step);
  emit_settling(as);
  as.mov(ecx, BlockExit::needs_step);
  as.jmp(exit);
  return gate;
}

void emit_look_up(HartAssembler& as, const Gate& gate, const Fetch* before) {
  const Label cannot = as.new_label();
  as.imul(ecx, ecx, sizeof(JumpEntry) / 2);
  as.and_(ecx, (kJumpEntries - 1) * sizeof(JumpEntry));
  as.add(rcx, qword_ptr_rel(reinterpret_cast<std::uintptr_t>(gate.table_address)));
  as.cmp(rax, qword_ptr(rcx));
  as.jne(cannot);
  as.cmp(kBudget.r32(), dword_ptr(rcx, offsetof(JumpEntry, most_cycles)));
  as.jl(cannot);
  const auto count_flips = [&](int wire, std::size_t counter, Word mask) {
    as.move(eax, before == nullptr
                     ? Operand(field(offsetof(Hart, fetch) + wire))
                     : constant(std::bit_cast<std::array<Word, 3>>(*before)[wire / 4]));
    as.xor_(eax, dword_ptr(rcx, int{offsetof(JumpEntry, first)} + wire));
    if (mask != ~0U) as.and_(eax, constant(mask));
    as.popcnt(eax, eax);
    as.add(field(counter), eax);
  };
  if (as.counting()) {
    for (const int wire : kFetchWires)
      count_flips(wire, offsetof(Hart, counts.toggles) + wire, ~0U);
    count_flips(offsetof(Fetch, decoded), offsetof(Hart, counts.select_toggles), kSelectsMask);
  }
  as.jmp(qword_ptr(rcx, offsetof(JumpEntry, code)));
  as.bind(cannot);
}

}  // namespace ringvp::models::x86
