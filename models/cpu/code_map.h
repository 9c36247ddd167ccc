#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "models/bus/zeroed_pages.h"
#include "models/cpu/direct_memory.h"

namespace ringvp::models {

// Knows the RAM that blocks were decoded from, a bit for each halfword, and which lines of it
// firmware keeps rewriting.
class CodeMap {
 public:
  static constexpr unsigned kShift = 4;  // A byte of the map covers 16 bytes.

  explicit CodeMap(const DirectMemory& ram) : ram_(ram), map_((ram.size >> kShift) + 1) {}

  [[nodiscard]] const std::uint8_t* bytes() const { return map_.data(); }
  // The address may be outside RAM.
  void mark(std::uint32_t address, unsigned size);
  // Makes blocks leave stores to this word to the core, from now on.
  void trap_stores(std::uint32_t address);
  void clear();
  void clear_restless();

  enum class Hit { nothing, restless_code, calm_code };
  // The first calm line that a write hits becomes restless.
  Hit write(std::uint32_t address, std::uint64_t size);
  // This covers an instruction and the next, which a branch would drop.
  [[nodiscard]] bool is_restless(std::uint32_t pc) const {
    return line_is_restless(pc) || line_is_restless(pc + kReach);
  }
  // Calms the instruction's lines if it has run often enough since it was last rewritten.
  bool calms(std::uint32_t pc, std::uint32_t runs);

 private:
  static constexpr unsigned kLineShift = 8, kReach = 7;

  struct Line {
    bool is_restless = false;
    std::uint32_t patience = 1024;  // It doubles whenever it has proved too short.
  };

  [[nodiscard]] bool line_is_restless(std::uint32_t address) const;
  void unmark(std::vector<std::uint32_t>& marked);

  DirectMemory ram_;
  ZeroedPages map_;
  std::vector<std::uint32_t> calm_marks_, restless_marks_;  // the bytes of the map that are not 0
  std::vector<std::uint32_t> trapped_words_;
  std::unordered_map<std::uint32_t, Line> lines_;  // that were ever rewritten
};

}  // namespace ringvp::models
