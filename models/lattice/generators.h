#pragma once

#include <array>
#include <cstdint>

// Generators of random bits. Each is all zero until seeded, and `next(bits)` gives the next 1 to 64
// bits of its stream, the earliest lowest.
namespace ringvp::models {

using GeneratorSeed = std::array<std::uint32_t, 5>;

// `bits` is from 1 to 64.
constexpr std::uint64_t low_bits(std::uint64_t value, unsigned bits) {
  return value & ~std::uint64_t{0} >> (64 - bits);
}

// The sequence of x^40 + x^5 + x^4 + x^3 + 1. Its state is the next 40 bits of its stream.
class Lfsr {
 public:
  static constexpr unsigned kStateBits = 40;
  static constexpr unsigned kWarmUpBits = 0;

  void load(const GeneratorSeed& seed) {
    state_ = low_bits(std::uint64_t{seed[1]} << 32 | seed[0], kStateBits);
  }
  std::uint64_t next(unsigned bits) {
    if (bits <= kLongestLeap) return leap(bits);
    const std::uint64_t first = leap(kLongestLeap);
    return first | leap(bits - kLongestLeap) << kLongestLeap;
  }
  [[nodiscard]] std::array<std::uint64_t, 1> state() const { return {state_}; }

 private:
  static constexpr unsigned kLongestLeap = 35;  // before a new bit reaches the highest tap

  std::uint64_t leap(unsigned bits) {
    const std::uint64_t old = state_;
    const std::uint64_t feedback = low_bits(old ^ old >> 3 ^ old >> 4 ^ old >> 5, bits);
    state_ = old >> bits | feedback << (kStateBits - bits);
    return low_bits(old, bits);
  }

  std::uint64_t state_ = 0;
};

// De Canniere and Preneel's stream cipher. Each of its three registers has its oldest bit lowest,
// so that a tap's next 64 values are one shift away.
class Trivium {
 public:
  static constexpr unsigned kStateBits = 288;
  static constexpr unsigned kWarmUpBits = 1152;

  // The key's 80 bits, then the IV's. The first kWarmUpBits of the stream must be thrown away.
  void load(const GeneratorSeed& seed) {
    a_ = (Register{seed[2] & 0xffff} << 64 | Register{seed[1]} << 32 | seed[0]) << 13;
    b_ = (Register{seed[4]} << 48 | Register{seed[3]} << 16 | seed[2] >> 16) << 4;
    c_ = 7;
  }
  std::uint64_t next(unsigned bits) {
    const std::uint64_t from_a = tap(a_, 0) ^ tap(a_, 27);
    const std::uint64_t from_b = tap(b_, 0) ^ tap(b_, 15);
    const std::uint64_t from_c = tap(c_, 0) ^ tap(c_, 45);
    const std::uint64_t into_a = from_c ^ (tap(c_, 1) & tap(c_, 2)) ^ tap(a_, 24);
    const std::uint64_t into_b = from_a ^ (tap(a_, 1) & tap(a_, 2)) ^ tap(b_, 6);
    const std::uint64_t into_c = from_b ^ (tap(b_, 1) & tap(b_, 2)) ^ tap(c_, 24);
    a_ = shifted<93>(a_, into_a, bits);
    b_ = shifted<84>(b_, into_b, bits);
    c_ = shifted<111>(c_, into_c, bits);
    return low_bits(from_a ^ from_b ^ from_c, bits);
  }
  // The state is the three registers end to end.
  [[nodiscard]] std::array<std::uint64_t, 5> state() const {
    return {tap(a_, 0), tap(a_, 64) | tap(b_, 0) << 29, tap(b_, 35) | tap(c_, 0) << 49, tap(c_, 15),
            tap(c_, 79)};
  }

 private:
  using Register = __uint128_t;

  static std::uint64_t tap(Register value, unsigned position) {
    return static_cast<std::uint64_t>(value >> position);
  }
  template <unsigned kLength>
  static Register shifted(Register value, std::uint64_t input, unsigned bits) {
    return value >> bits | Register{input << (64 - bits)} << (kLength - 64);
  }

  Register a_ = 0;
  Register b_ = 0;
  Register c_ = 0;
};

}  // namespace ringvp::models
