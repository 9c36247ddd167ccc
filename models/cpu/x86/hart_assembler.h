#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "models/cpu/translator.h"
#include "models/cpu/x86/asmjit_names.h"

namespace ringvp::models::x86 {

using namespace asmjit;
using namespace asmjit::x86;
using Word = std::uint32_t;

// rax and rcx are scratch. These keep their meaning from block to block:
inline constexpr Gp kHart = rbp;  // past the registers, so that every field is one byte away
inline constexpr Gp kRam = r15;
inline constexpr Gp kBudget = r14;
// These three hold guest registers when nothing is counted.
inline constexpr Gp kTallies = r13;
inline constexpr Gp kLog = r12;
inline constexpr Gp kAccessLog = r11;
// The first vector registers gather the static counts.
inline constexpr int kHartBias = offsetof(Hart, counts);

// The guest registers that compiled code uses most, in that order, and their homes.
inline constexpr std::array<unsigned, 10> kGuests = {15, 14, 13, 12, 10, 11, 8, 2, 16, 17};
inline constexpr std::array kHomes = {ebx, edx, esi, edi, r8d, r9d, r10d, r11d, r12d, r13d};

inline Mem field(std::size_t offset, unsigned size = 4) {
  return ptr(kHart, static_cast<int>(offset) - kHartBias, size);
}

inline Imm constant(Word value) { return {static_cast<std::int32_t>(value)}; }

// An assembler that knows where translated code keeps the hart, and how it logs its wires.
class HartAssembler : public Assembler {
 public:
  explicit HartAssembler(BlockDuties duties)
      : counting_(duties.counts),
        leaves_trail_(duties.leaves_trail),
        homes_(counting_ ? kHomes.size() - 3 : kHomes.size()) {}

  [[nodiscard]] bool counting() const { return counting_; }
  [[nodiscard]] bool leaves_trail() const { return leaves_trail_; }
  [[nodiscard]] unsigned vectors() const { return counted_bytes(counting_) / 16; }

  // Calls `exchange` with each host register that holds a part of the hart, and that part.
  template <typename Move>
  void exchange_state(Move exchange) {
    for (std::size_t i = 0; i < homes_; ++i) exchange(kHomes[i], field(4 * kGuests[i]));
    exchange(kBudget, field(offsetof(Hart, budget), 8));
    if (!counting_) return;
    exchange(kLog, field(offsetof(Hart, log.operands), 8));
    exchange(kAccessLog, field(offsetof(Hart, log.access), 8));
    exchange(kTallies, field(offsetof(Hart, log.tallies), 8));
  }

  // A guest register: a host register or its place in the hart, where x0 is always 0.
  [[nodiscard]] Operand guest(unsigned index) const {
    for (std::size_t i = 0; i < homes_; ++i) {
      if (kGuests[i] == index) return kHomes[i];
    }
    return field(4 * index);
  }
  void move(const Operand& to, const Operand& from) {
    if (to != from) emit(Inst::kIdMov, to, from);
  }
  Gp in_register(unsigned index, const Gp& scratch) {
    const Operand value = guest(index);
    if (value.is_reg()) return value.as<Gp>();
    move(scratch, value);
    return scratch;
  }
  // A result is made here. Counting needs the old value beside it, and the stack pointer may have
  // to keep it.
  [[nodiscard]] Gp place_for(unsigned rd) const {
    const Operand home = guest(rd);
    return home.is_reg() && !counting_ && rd != kStackPointer ? home.as<Gp>() : Gp(eax);
  }

  // This comes before anything else of an instruction.
  void log_issue(const Issue& issue, bool has_result) {
    if (!counting_) return;
    using Operands = WireLog::Operands;
    ++logged.issues;
    move(operand(offsetof(Operands, port_a)), value_of(issue.port_a(), eax));
    const Operand b = value_of(issue.port_b(), ecx);
    move(operand(offsetof(Operands, port_b)), b);
    move(operand(offsetof(Operands, operand_b)),
         issue.takes_port_b ? b : Operand(constant(issue.immediate)));
    if (has_result) return;
    if (logged.last_written == 0) mov(ecx, operand(offsetof(Operands, result), 1));
    const Gp result = logged.last_written == 0 ? Gp(ecx) : in_register(logged.last_written, ecx);
    mov(operand(offsetof(Operands, result)), result);
  }
  // `value` is a constant, or in `place_for(rd)`.
  void write(unsigned rd, const Operand& value) {
    if (counting_) {
      move(operand(offsetof(WireLog::Operands, result)), value);
      logged.last_written = rd;
      if (rd == 0) return;
      const Gp flips = in_register(rd, ecx);
      emit(Inst::kIdXor, flips, value);
      tally_ones(flips, flips, WireLog::kOverwrittenInRegister);
    }
    move(guest(rd), value);
  }
  void tally_ones(const Operand& word, const Gp& scratch, std::uint64_t unit) {
    emit(Inst::kIdPopcnt, scratch, word);
    if (leaves_trail_ &&
        (unit == WireLog::kOverwrittenInRegister || unit == WireLog::kOverwrittenInRam))
      mov(operand(WireLog::kNoteDistance + offsetof(WireLog::Note, overwritten)), scratch);
    if (!std::has_single_bit(unit)) {
      imul(scratch, scratch, unit);
    } else if (unit != 1) {
      shl(scratch.r64(), std::countr_zero(unit));
    }
    add(kTallies, scratch.r64());
  }
  void log_access(const Gp& offset, const Gp& data) {
    const int entry = logged.accesses++ * int{sizeof(WireLog::Access)};
    mov(dword_ptr(kAccessLog, entry + int{offsetof(WireLog::Access, address)}), offset);
    mov(dword_ptr(kAccessLog, entry + int{offsetof(WireLog::Access, data)}), data);
  }
  static Mem run_note() {
    return dword_ptr(kLog, WireLog::kNoteDistance + offsetof(WireLog::Note, run));
  }
  void advance_logs(WireLog::Run run) {
    if (leaves_trail_) mov(run_note(), constant(std::bit_cast<Word>(run)));
    if (logged.issues != 0) add(kLog, logged.issues * sizeof(WireLog::Operands));
    if (logged.accesses != 0) add(kAccessLog, logged.accesses * sizeof(WireLog::Access));
  }

  // These count from the block's start.
  struct Logged {
    int issues = 0;
    int accesses = 0;
    unsigned last_written = 0;  // This register holds the latest result, unless it is x0.
  } logged;

 private:
  // Gives a field of the latest instruction's entry, or of one so far before it.
  [[nodiscard]] Mem operand(int offset, int before = 0) const {
    return dword_ptr(kLog, (logged.issues - 1 - before) * int{sizeof(WireLog::Operands)} + offset);
  }
  Operand value_of(unsigned index, const Gp& scratch) {
    return index == 0 ? Operand(Imm(0)) : in_register(index, scratch);
  }

  bool counting_, leaves_trail_;
  std::size_t homes_;
};

}  // namespace ringvp::models::x86
