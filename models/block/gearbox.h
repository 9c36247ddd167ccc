#pragma once

#include <array>
#include <cstdint>

#include "traces/column.h"

namespace ringvp::models {

// Takes a stream of bits in pieces of one size and gives it in pieces of another, as rtl/gearbox.sv
// does. It holds at most 192 bits.
class Gearbox {
 public:
  [[nodiscard]] unsigned fill() const { return fill_; }

  // Gives 1 to 64 bits, of which the first is `first` bits from the front.
  [[nodiscard]] std::uint64_t field(unsigned first, unsigned bits) const {
    const Wide pair = Wide{held_[first / 64 + 1]} << 64 | held_[first / 64];
    return static_cast<std::uint64_t>(pair >> first % 64) & ~std::uint64_t{0} >> (64 - bits);
  }
  void take(unsigned bits) {
    for (unsigned i = 0; i < kWords; ++i) held_[i] = field(64 * i + bits, 64);
    fill_ -= bits;
  }
  // `value` has no more bits than these.
  void give(std::uint64_t value, unsigned bits) {
    const Wide placed = Wide{value} << fill_ % 64;
    held_[fill_ / 64] |= static_cast<std::uint64_t>(placed);
    held_[fill_ / 64 + 1] |= static_cast<std::uint64_t>(placed >> 64);
    fill_ += bits;
  }

  void record(traces::Column held) const { held.set_rows(1, held_.data(), 0); }

 private:
  using Wide = unsigned __int128;
  static constexpr unsigned kWords = 3;

  std::array<std::uint64_t, 2 * kWords> held_{};  // The zeros above spare `field` a test.
  unsigned fill_ = 0;
};

}  // namespace ringvp::models
