#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <unordered_map>

#include "models/cpu/code_map.h"
#include "models/cpu/interpreter.h"

namespace ringvp::models {

// Decodes blocks, works out all that their code alone decides, and keeps them.
class BlockCache {
 public:
  // Each step ends two runs. A translation may decode some blocks more when the cache is full.
  static constexpr std::size_t kMostSteps = 1 << 21, kMostRuns = 3 * kMostSteps;

  // No block holds an instruction at one of `stops`.
  BlockCache(const DirectMemories& memory, const std::set<std::uint32_t>& stops, CpuVariant variant,
             BlockDuties duties, std::uint64_t generation);

  Block& at(Position position) {
    Block*& recent = recent_[position.hash() % recent_.size()];
    if (recent == nullptr || recent->steps[0].position != position) recent = &find(position);
    return *recent;
  }
  [[nodiscard]] bool full() const { return steps_ > kMostSteps; }
  void clear();
  void drop_restless();

  [[nodiscard]] CodeMap& code_map() { return code_map_; }
  // These two are for blocks that leave a trail. Runs are numbered anew in each generation.
  [[nodiscard]] const Block& block_of(WireLog::Run run) const {
    return *std::prev(by_first_run_.upper_bound(run.number))->second;
  }
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

 private:
  Block& find(Position position);
  Block decode_block(Position position);
  [[nodiscard]] bool fits_a_block(const BlockStep& step) const;
  void append(BlockStep& step, BlockStep& next) const;
  void forget(const Block& block);

  DirectMemories memory_;
  const std::set<std::uint32_t>& stops_;
  CpuVariant variant_;
  BlockDuties duties_;
  CodeMap code_map_;
  std::unordered_map<std::uint64_t, Block> blocks_;  // by their positions' bits
  std::vector<std::uint64_t> restless_;
  std::map<std::uint32_t, const Block*> by_first_run_;
  std::array<Block*, 4096> recent_{};
  std::vector<BlockStep> decoded_;
  std::uint32_t steps_ = 0;  // that were decoded in this generation
  std::uint64_t generation_;
};

}  // namespace ringvp::models
