#pragma once

#include <cstdint>
#include <memory>

#include "models/bus/zeroed_pages.h"
#include "models/cpu/block_cache.h"

namespace ringvp::models {

// Where translated code finds a block's translation without leaving.
struct alignas(32) JumpEntry {
  Position position;
  Fetch first;
  std::uint32_t most_cycles;
  const void* code;
};
inline constexpr std::size_t kJumpEntries = 1 << 18;
inline std::size_t jump_index(Position position) { return position.hash() % kJumpEntries; }

// Turns blocks into the host's machine code. Whoever enters a translation has checked that the
// block fits the budget, and has counted the toggles of fetching its first instruction.
class Emitter {
 public:
  virtual ~Emitter() = default;
  // Each writes code that will run at `place`, and returns its size.
  // The gate is a `BlockExit (Hart*, const void* translation)`, and comes first.
  virtual std::size_t emit_gate(std::uint8_t* place) = 0;
  virtual std::size_t emit_block(std::uint8_t* place, const Block& block) = 0;
};

// Owns the translated code. Its pages are writable or executable, never both.
class Translator {
 public:
  // Null on other hosts than x86-64, and on those that forbid executable memory.
  static std::unique_ptr<Translator> make(const DirectMemories& memory, BlockCache& blocks,
                                          BlockDuties duties);

  // False when there is no room: clear this and the blocks.
  bool translate(Block& block);
  // Runs on through other translated blocks while they fit the hart's budget.
  BlockExit run(Hart& hart, const Block& block);
  void clear();

 private:
  static constexpr std::size_t kTableBytes = kJumpEntries * sizeof(JumpEntry);
  static constexpr std::size_t kCodeBytes = 256 << 20;

  [[nodiscard]] JumpEntry* jumps() const {
    return reinterpret_cast<JumpEntry*>(code_.data() + kCodeBytes);
  }
  template <typename Emit>
  const void* append(Emit emit);

  ZeroedPages code_{kCodeBytes + kTableBytes};  // the table is last, within reach of the code
  std::unique_ptr<Emitter> emitter_;
  std::size_t gate_bytes_ = 0;
  std::size_t used_ = 0;
  std::vector<Position> translated_;
};

}  // namespace ringvp::models
