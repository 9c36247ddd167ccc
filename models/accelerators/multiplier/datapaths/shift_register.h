#pragma once

#include <cstdint>
#include <vector>

#include "traces/probe.h"

namespace ringvp::models {

// A shift register of n words behind a `tallied` signal: n bits, the newest lowest, or n copies of
// a word, the oldest first. Turning it round toggles the same number of bits in every cycle, so
// unless someone listens, it takes the same time whatever n is.
//
// Each cycle of a chunk belongs to one call, in order; `at` is the first, and shows the new state.
class ShiftRegister {
 public:
  ShiftRegister(traces::Probe& probe, std::size_t signal);

  void hold(std::size_t at, std::size_t cycles);
  // The oldest word becomes the newest, in each of up to n cycles.
  void rotate(std::size_t at, std::size_t cycles);
  void shift(std::size_t at, unsigned word);
  void end_chunk(std::size_t cycles);
  // Makes the moves so far count as a multiple of n. No signal changes.
  void realign();

  // The last n words shifted in, twice over, if the register has moved a multiple of n times since.
  [[nodiscard]] traces::Column words() const { return words_; }

 private:
  void store(unsigned word);
  void show(std::size_t at, std::size_t cycles, bool turning);

  traces::Probe& probe_;
  std::size_t signal_;
  bool of_bits_;
  std::size_t size_;
  // The words stay where they are, and `oldest_` moves. They are repeated, so that no stretch
  // wraps.
  traces::ColumnBuffer words_;
  std::vector<std::uint16_t> planes_;  // of bits: entry i holds word i and the 15 before it
  std::size_t oldest_ = 0;
  unsigned differences_ = 0;  // bits in which neighbours differ, all the way round
};

}  // namespace ringvp::models
