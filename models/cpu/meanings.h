#pragma once

#include <bit>
#include <cstdint>

// The semantics of the instructions, free of state and time.
namespace ringvp::models::meaning {

using Word = std::uint32_t;

// In 64 bits the one overflowing division gives what the ISA asks for.
constexpr std::int64_t with_sign(Word value) { return static_cast<std::int32_t>(value); }

constexpr Word sum(Word a, Word b) { return a + b; }
constexpr Word difference(Word a, Word b) { return a - b; }
constexpr Word second(Word /*a*/, Word b) { return b; }
constexpr Word bits_xor(Word a, Word b) { return a ^ b; }
constexpr Word bits_or(Word a, Word b) { return a | b; }
constexpr Word bits_and(Word a, Word b) { return a & b; }
constexpr Word bits_clear(Word a, Word b) { return a & ~b; }
constexpr Word shift_left(Word a, Word b) { return a << (b & 31); }
constexpr Word shift_right(Word a, Word b) { return a >> (b & 31); }
constexpr Word shift_signed(Word a, Word b) { return with_sign(a) >> (b & 31); }
constexpr Word equal(Word a, Word b) { return a == b ? 1 : 0; }
constexpr Word unequal(Word a, Word b) { return a != b ? 1 : 0; }
constexpr Word less(Word a, Word b) { return with_sign(a) < with_sign(b) ? 1 : 0; }
constexpr Word not_less(Word a, Word b) { return with_sign(a) >= with_sign(b) ? 1 : 0; }
constexpr Word below(Word a, Word b) { return a < b ? 1 : 0; }
constexpr Word not_below(Word a, Word b) { return a >= b ? 1 : 0; }
constexpr Word product(Word a, Word b) { return a * b; }
constexpr Word high_signed(Word a, Word b) { return with_sign(a) * with_sign(b) >> 32; }
constexpr Word high_mixed(Word a, Word b) { return with_sign(a) * std::int64_t{b} >> 32; }
constexpr Word high_unsigned(Word a, Word b) { return std::uint64_t{a} * b >> 32; }
constexpr Word quotient_signed(Word a, Word b) {
  return b == 0 ? ~0U : with_sign(a) / with_sign(b);
}
constexpr Word quotient(Word a, Word b) { return b == 0 ? ~0U : a / b; }
constexpr Word modulo_signed(Word a, Word b) { return b == 0 ? a : with_sign(a) % with_sign(b); }
constexpr Word modulo(Word a, Word b) { return b == 0 ? a : a % b; }
constexpr Word zero_extended(Word data, Word /*bytes*/) { return data; }
constexpr Word sign_extended(Word data, Word bytes) {
  const Word sign = 1U << (8 * bytes - 1);
  return (data ^ sign) - sign;
}
constexpr Word or_not(Word a, Word b) { return a | ~b; }
constexpr Word bits_equal(Word a, Word b) { return ~(a ^ b); }
constexpr Word least_signed(Word a, Word b) { return less(a, b) != 0 ? a : b; }
constexpr Word most_signed(Word a, Word b) { return less(a, b) != 0 ? b : a; }
constexpr Word least(Word a, Word b) { return a < b ? a : b; }
constexpr Word most(Word a, Word b) { return a < b ? b : a; }
constexpr Word rotate_left(Word a, Word b) { return std::rotl(a, static_cast<int>(b & 31)); }
constexpr Word rotate_right(Word a, Word b) { return std::rotr(a, static_cast<int>(b & 31)); }
template <unsigned kShift>
constexpr Word scaled_sum(Word a, Word b) {
  return (a << kShift) + b;
}
constexpr Word with_bit(Word a, Word b) { return a | shift_left(1, b); }
constexpr Word without_bit(Word a, Word b) { return a & ~shift_left(1, b); }
constexpr Word with_bit_flipped(Word a, Word b) { return a ^ shift_left(1, b); }
constexpr Word one_bit(Word a, Word b) { return shift_right(a, b) & 1; }

// These have one operand.
constexpr Word leading_zeros(Word a, Word /*b*/) { return std::countl_zero(a); }
constexpr Word trailing_zeros(Word a, Word /*b*/) { return std::countr_zero(a); }
constexpr Word ones(Word a, Word /*b*/) { return std::popcount(a); }
constexpr Word signed_byte(Word a, Word /*b*/) { return sign_extended(a & 0xff, 1); }
constexpr Word signed_half(Word a, Word /*b*/) { return sign_extended(a & 0xffff, 2); }
constexpr Word unsigned_half(Word a, Word /*b*/) { return a & 0xffff; }
constexpr Word bytes_reversed(Word a, Word /*b*/) { return __builtin_bswap32(a); }
constexpr Word bytes_filled(Word a, Word /*b*/) {
  Word filled = 0;
  for (Word byte = 0xff; byte != 0; byte <<= 8) filled |= (a & byte) != 0 ? byte : 0;
  return filled;
}

}  // namespace ringvp::models::meaning
