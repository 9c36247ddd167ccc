#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include "models/cpu/block.h"
#include "models/cpu/x86/hart_assembler.h"

namespace ringvp::models::x86 {

// How the host does what a `meaning` of the instruction table says.
struct Translation {
  enum class Method { apply, shift, compare, high_product, quotient, remainder, sequence };
  // Which operands are widened to 64 bits with their sign.
  enum class Signed { neither, first, both };

  std::uint32_t (*meaning)(std::uint32_t, std::uint32_t);
  Method method;
  InstId instruction = Inst::kIdNone;
  CondCode condition = CondCode::kO;
  Signed signs = Signed::neither;
  // This takes the operands in eax and ecx, and leaves the result in eax.
  void (*sequence)(Assembler&) = nullptr;
};

constexpr Translation by_sequence(std::uint32_t (*meaning)(std::uint32_t, std::uint32_t),
                                  void (*sequence)(Assembler&)) {
  return {.meaning = meaning, .method = Translation::Method::sequence, .sequence = sequence};
}

inline constexpr auto kTranslations = [] {
  using namespace meaning;
  using A = Assembler;
  using M = Translation::Method;
  using enum Translation::Signed;
  return std::to_array<Translation>({
      {sum, M::apply, Inst::kIdAdd},
      {difference, M::apply, Inst::kIdSub},
      {second, M::apply, Inst::kIdMov},
      {product, M::apply, Inst::kIdImul},
      {bits_xor, M::apply, Inst::kIdXor},
      {bits_or, M::apply, Inst::kIdOr},
      {bits_and, M::apply, Inst::kIdAnd},
      {shift_left, M::shift, Inst::kIdShl},
      {shift_right, M::shift, Inst::kIdShr},
      {shift_signed, M::shift, Inst::kIdSar},
      {equal, M::compare, {}, CondCode::kE},
      {unequal, M::compare, {}, CondCode::kNE},
      {less, M::compare, {}, CondCode::kL},
      {not_less, M::compare, {}, CondCode::kGE},
      {below, M::compare, {}, CondCode::kB},
      {not_below, M::compare, {}, CondCode::kAE},
      {high_signed, M::high_product, {}, {}, both},
      {high_mixed, M::high_product, {}, {}, first},
      {high_unsigned, M::high_product, {}, {}, neither},
      {quotient_signed, M::quotient, {}, {}, both},
      {quotient, M::quotient, {}, {}, neither},
      {modulo_signed, M::remainder, {}, {}, both},
      {modulo, M::remainder, {}, {}, neither},
      {rotate_left, M::shift, Inst::kIdRol},
      {rotate_right, M::shift, Inst::kIdRor},
      // These need nothing that the first x86-64 lacks, but for popcnt.
      // clang-format off
      by_sequence(scaled_sum<1>, [](A& a) { a.lea(eax, ptr(rcx, rax, 1)); }),
      by_sequence(scaled_sum<2>, [](A& a) { a.lea(eax, ptr(rcx, rax, 2)); }),
      by_sequence(scaled_sum<3>, [](A& a) { a.lea(eax, ptr(rcx, rax, 3)); }),
      by_sequence(bits_clear, [](A& a) { a.not_(ecx); a.and_(eax, ecx); }),
      by_sequence(or_not, [](A& a) { a.not_(ecx); a.or_(eax, ecx); }),
      by_sequence(bits_equal, [](A& a) { a.not_(ecx); a.xor_(eax, ecx); }),
      by_sequence(least_signed, [](A& a) { a.cmp(eax, ecx); a.cmovg(eax, ecx); }),
      by_sequence(most_signed, [](A& a) { a.cmp(eax, ecx); a.cmovl(eax, ecx); }),
      by_sequence(least, [](A& a) { a.cmp(eax, ecx); a.cmova(eax, ecx); }),
      by_sequence(most, [](A& a) { a.cmp(eax, ecx); a.cmovb(eax, ecx); }),
      by_sequence(with_bit, [](A& a) { a.bts(eax, ecx); }),
      by_sequence(without_bit, [](A& a) { a.btr(eax, ecx); }),
      by_sequence(with_bit_flipped, [](A& a) { a.btc(eax, ecx); }),
      by_sequence(one_bit, [](A& a) { a.shr(eax, cl); a.and_(eax, 1); }),
      by_sequence(leading_zeros, [](A& a) {
        a.mov(ecx, 63); a.bsr(eax, eax); a.cmovz(eax, ecx); a.xor_(eax, 31);
      }),
      by_sequence(trailing_zeros, [](A& a) { a.bts(rax, 32); a.bsf(rax, rax); }),
      by_sequence(ones, [](A& a) { a.popcnt(eax, eax); }),
      by_sequence(signed_byte, [](A& a) { a.movsx(eax, al); }),
      by_sequence(signed_half, [](A& a) { a.movsx(eax, ax); }),
      by_sequence(unsigned_half, [](A& a) { a.movzx(eax, ax); }),
      by_sequence(bytes_reversed, [](A& a) { a.bswap(eax); }),
      // The sum carries into the top bit of each byte that has a lower one set.
      by_sequence(bytes_filled, [](A& a) {
        a.mov(ecx, eax); a.and_(eax, 0x7f7f7f7f); a.add(eax, 0x7f7f7f7f); a.or_(eax, ecx);
        a.shr(eax, 7); a.and_(eax, 0x01010101); a.imul(eax, eax, 0xff);
      }),
      // clang-format on
  });
}();

// The instruction computes or branches.
inline const Translation& translation_of(Op op) {
  const auto* found = std::ranges::find(kTranslations, spec_of(op).meaning, &Translation::meaning);
  if (found != kTranslations.end()) return *found;
  throw std::logic_error(std::string("the translator has no row for ") + spec_of(op).mnemonic);
}

}  // namespace ringvp::models::x86
