#include "models/cpu/block_cache.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "models/cpu/interpreter.h"

namespace ringvp::models {
namespace {

bool fits_a_block(const Instruction& instruction) {
  if (is_marker(instruction) || !runs_in_blocks(instruction.op)) return false;
  // These write no register, yet can fault or take a varying time: too rare for a fast path.
  return instruction.rd != 0 ||
         !(effect_of(instruction.op) == Effect::load || is_division(instruction.op));
}

}  // namespace

BlockCache::BlockCache(const DirectMemory& memory, const std::set<std::uint32_t>& stops,
                       bool counting)
    : memory_(memory), stops_(stops), counting_(counting), map_((memory.size >> kMapShift) + 1) {}

Block& BlockCache::find(timing::Position position) {
  const auto [found, fresh] = blocks_.try_emplace(position);
  if (fresh) {
    found->second = decode_block(position);
    steps_ += found->second.steps.size();
  }
  return found->second;
}

Block BlockCache::decode_block(timing::Position position) {
  std::array<BlockStep, kLongestBlock + 1> steps;
  std::size_t count = 0;
  BlockStep next{.position = position};
  while (count < kLongestBlock && memory_.holds(next.pc(), 4) && !stops_.contains(next.pc())) {
    std::memcpy(&next.bits, memory_.bytes + (next.pc() - memory_.base), 4);
    const unsigned length = length_of(next.bits);
    if (length == 2) next.bits &= 0xffff;
    next.instruction = decode(next.bits);
    if (!fits_a_block(next.instruction)) break;
    mark(next.pc(), length);
    next.handler = handler_for(next.instruction, counting_);
    const BlockStep& step = steps[count++] = next;

    const Op op = step.instruction.op;
    const unsigned fetches = timing::fetches(step.position, length);
    const unsigned accesses = accesses_memory(op) ? 1 : 0;
    next.cycles += timing::cycles(op) + timing::fetch_cycles(fetches, memory_.wait_states) +
                   accesses * memory_.wait_states;
    next.counts.instructions += 1;
    next.counts.ram_accesses += fetches + accesses;
    if (count > 1) {
      next.counts.pc_toggles += std::popcount(step.pc() ^ steps[count - 2].pc());
      next.counts.instruction_toggles += std::popcount(step.bits ^ steps[count - 2].bits);
    }
    next.position = op == Op::jal ? timing::jump_to(step.pc() + step.instruction.immediate)
                                  : step.pc() + length;
    if (op == Op::jalr || next.position == position) break;
  }
  next.handler = handler_for_end();
  steps[count++] = next;
  return {.steps = {steps.begin(), steps.begin() + count},
          .most_cycles = next.cycles + timing::kTakenBranchExtra};
}

void BlockCache::mark(std::uint32_t address, unsigned size) {
  for (std::uint32_t offset = address - memory_.base; size != 0; offset += 2, size -= 2) {
    map_.data()[offset >> kMapShift] |= 1U << (offset / 2 % 8);
  }
}

bool BlockCache::holds_code(std::uint32_t address, std::uint64_t size) const {
  const std::uint64_t first = address - memory_.base;
  const std::uint64_t end = std::min<std::uint64_t>(first + size, memory_.size);
  for (std::uint64_t offset = first & ~1ULL; offset < end; offset += 2) {
    const unsigned halfwords = map_.data()[offset >> kMapShift];
    if (halfwords == 0) offset |= 14;
    if ((halfwords >> (offset / 2 % 8) & 1) != 0) return true;
  }
  return false;
}

void BlockCache::trap_stores(std::uint32_t address) {
  if (!memory_.holds(address, 4)) return;
  trapped_words_.push_back(address);
  mark(address, 4);
}

void BlockCache::clear() {
  for (const auto& [position, block] : blocks_) {
    for (std::size_t i = 0; i + 1 < block.steps.size(); ++i) {
      const std::uint32_t offset = block.steps[i].pc() - memory_.base;
      map_.data()[offset >> kMapShift] = map_.data()[(offset + 2) >> kMapShift] = 0;
    }
    recent_[position / 2 % recent_.size()] = nullptr;
  }
  blocks_.clear();
  steps_ = 0;
  for (const std::uint32_t address : trapped_words_) mark(address, 4);
}

}  // namespace ringvp::models
