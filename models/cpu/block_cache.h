#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <unordered_map>

#include "models/bus/zeroed_pages.h"
#include "models/cpu/interpreter.h"

namespace ringvp::models {

// The decoded blocks, and a map of the RAM that they were decoded from: one bit a halfword.
class BlockCache {
 public:
  static constexpr unsigned kMapShift = 4;  // a byte of the map covers 16 bytes

  // No block holds an instruction at one of `stops`.
  BlockCache(const DirectMemories& memory, const std::set<std::uint32_t>& stops, CpuVariant variant,
             HandlerKind kind);

  Block& at(Position position) {
    Block*& recent = recent_[position.hash() % recent_.size()];
    if (recent == nullptr || recent->steps[0].position != position) recent = &find(position);
    return *recent;
  }
  [[nodiscard]] bool full() const { return steps_ > kMostSteps; }
  void clear();

  [[nodiscard]] const std::uint8_t* code_map() const { return map_.data(); }
  // All of flash counts as code, since only a debugger changes it.
  [[nodiscard]] bool holds_code(std::uint32_t address, std::uint64_t size) const;
  // Makes blocks leave stores to this word to the core.
  void trap_stores(std::uint32_t address);

 private:
  static constexpr std::size_t kMostSteps = 1 << 19;

  Block& find(Position position);
  Block decode_block(Position position);
  void append(BlockStep& step, BlockStep& next) const;
  void mark(std::uint32_t address, unsigned size);

  DirectMemories memory_;
  const std::set<std::uint32_t>& stops_;
  CpuVariant variant_;
  HandlerKind kind_;
  ZeroedPages map_;
  std::vector<std::uint32_t> trapped_words_;
  std::unordered_map<std::uint64_t, Block> blocks_;  // by their positions' bits
  std::array<Block*, 4096> recent_{};
  std::size_t steps_ = 0;
};

}  // namespace ringvp::models
