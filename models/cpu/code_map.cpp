#include "models/cpu/code_map.h"

#include <algorithm>
#include <utility>

namespace ringvp::models {

void CodeMap::mark(std::uint32_t address, unsigned size) {
  for (; size != 0 && ram_.holds(address, 2); address += 2, size -= 2) {
    const std::uint32_t offset = address - ram_.base;
    std::uint8_t& halfwords = map_.data()[offset >> kShift];
    if (halfwords == 0)
      (line_is_restless(address) ? restless_marks_ : calm_marks_).push_back(offset >> kShift);
    halfwords |= 1U << (offset / 2 % 8);
  }
}

void CodeMap::trap_stores(std::uint32_t address) {
  trapped_words_.push_back(address);
  mark(address, 4);
}

void CodeMap::unmark(std::vector<std::uint32_t>& marked) {
  for (const std::uint32_t index : marked) map_.data()[index] = 0;
  marked.clear();
  for (const std::uint32_t address : trapped_words_) mark(address, 4);
}

void CodeMap::clear() {
  unmark(calm_marks_);
  unmark(restless_marks_);
}

void CodeMap::clear_restless() { unmark(restless_marks_); }

bool CodeMap::line_is_restless(std::uint32_t address) const {
  if (lines_.empty()) return false;
  const auto found = lines_.find(address >> kLineShift);
  return found != lines_.end() && found->second.is_restless;
}

CodeMap::Hit CodeMap::write(std::uint32_t address, std::uint64_t size) {
  Hit hit = Hit::nothing;
  const std::uint64_t first = address - ram_.base;
  const std::uint64_t end = std::min<std::uint64_t>(first + size, ram_.size);
  for (std::uint64_t offset = first & ~1ULL; offset < end; offset += 2) {
    const unsigned halfwords = map_.data()[offset >> kShift];
    if (halfwords == 0) offset |= 14;
    if ((halfwords >> (offset / 2 % 8) & 1) == 0) continue;
    if (!std::exchange(lines_[(ram_.base + offset) >> kLineShift].is_restless, true))
      return Hit::calm_code;
    hit = Hit::restless_code;
  }
  return hit;
}

bool CodeMap::calms(std::uint32_t pc, std::uint32_t runs) {
  Line& line = lines_[(line_is_restless(pc) ? pc : pc + kReach) >> kLineShift];
  if (runs < line.patience) return false;
  line = {false, std::min(line.patience, 1U << 30) * 2};
  return true;
}

}  // namespace ringvp::models
