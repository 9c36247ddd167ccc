#pragma once

#include <asmjit/x86.h>

#include <array>
#include <cstddef>

#include "models/cpu/translator.h"

namespace ringvp::models::x86 {

using namespace asmjit;
using namespace asmjit::x86;
using Word = std::uint32_t;

// rax and rcx are scratch. These keep their meaning from block to block:
inline constexpr Gpq kHart = rbp;  // past the registers, so that every field is one byte away
inline constexpr Gpq kRam = r15;
inline constexpr Gpq kBudget = r14;
// These two hold guest registers when nothing is counted.
inline constexpr Gpq kNextResult = r13;
inline constexpr Gpq kNextAccess = r12;
inline constexpr Xmm kCounts = xmm0;
inline constexpr int kHartBias = offsetof(Hart, counts);

// The guest registers that compiled code uses most, in that order, and their homes.
inline constexpr std::array<unsigned, 10> kGuests = {15, 14, 13, 12, 10, 11, 8, 2, 16, 17};
inline constexpr std::array kHomes = {ebx, edx, esi, edi, r8d, r9d, r10d, r11d, r12d, r13d};

inline Mem field(std::size_t offset, unsigned size = 4) {
  return ptr(kHart, static_cast<int>(offset) - kHartBias, size);
}
constexpr std::size_t offset_of(Wire wire) {
  return offsetof(Hart, wires) + index_of(wire) * sizeof(CountedWire);
}

inline Imm constant(Word value) { return {static_cast<std::int32_t>(value)}; }

// An assembler that knows where translated code keeps the hart, and how it logs its wires.
class HartAssembler : public Assembler {
 public:
  explicit HartAssembler(bool counting)
      : counting_(counting), homes_(counting ? kHomes.size() - 2 : kHomes.size()) {}

  [[nodiscard]] bool counting() const { return counting_; }

  // Calls `exchange` with each host register that holds a part of the hart, and that part.
  template <typename Move>
  void exchange_state(Move exchange) {
    for (std::size_t i = 0; i < homes_; ++i) exchange(kHomes[i], field(4 * kGuests[i]));
    exchange(kBudget, field(offsetof(Hart, budget), 8));
    if (!counting_) return;
    exchange(kNextResult, field(offsetof(Hart, next_result), 8));
    exchange(kNextAccess, field(offsetof(Hart, next_access), 8));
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
  Gpd in_register(unsigned index, const Gpd& scratch) {
    const Operand value = guest(index);
    if (value.isReg()) return value.as<Gpd>();
    move(scratch, value);
    return scratch;
  }
  [[nodiscard]] Gpd home_or_eax(unsigned index) const {
    const Operand home = guest(index);
    return home.isReg() ? home.as<Gpd>() : eax;
  }

  // `value` is a register or a constant.
  void write(unsigned rd, const Operand& value) {
    move(guest(rd), value);
    if (counting_) move(dword_ptr(kNextResult, 4 * logged.results++), value);
  }
  void log_address(const Gpd& offset) { mov(dword_ptr(kNextAccess, 4 * logged.accesses), offset); }
  void log_data(const Gpd& data) {
    mov(dword_ptr(kNextAccess, 4 * logged.accesses++ + kAddressToData), data);
  }
  // Every exit from a block does this.
  void advance_logs() {
    if (logged.results != 0) add(kNextResult, 4 * logged.results);
    if (logged.accesses != 0) add(kNextAccess, 4 * logged.accesses);
  }

  // These count from the block's start.
  struct Logged {
    int results = 0;
    int accesses = 0;
  } logged;

 private:
  bool counting_;
  std::size_t homes_;
};

}  // namespace ringvp::models::x86
