#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include "models/cpu/block.h"
#include "models/cpu/x86/hart_assembler.h"

namespace ringvp::models::x86 {

// How the host does what a `meaning` of the instruction table says.
struct Translation {
  enum class Method { apply, shift, compare, high_product, quotient, remainder };
  // Which operands are widened to 64 bits with their sign.
  enum class Signed { neither, first, both };

  std::uint32_t (*meaning)(std::uint32_t, std::uint32_t);
  Method method;
  InstId instruction = Inst::kIdNone;
  CondCode condition = CondCode::kO;
  Signed signs = Signed::neither;
};

inline constexpr auto kTranslations = [] {
  using namespace meaning;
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
  });
}();

// The instruction computes or branches.
inline const Translation& translation_of(Op op) {
  const auto* found = std::ranges::find(kTranslations, spec_of(op).meaning, &Translation::meaning);
  if (found != kTranslations.end()) return *found;
  throw std::logic_error(std::string("the translator has no row for ") + spec_of(op).mnemonic);
}

}  // namespace ringvp::models::x86
