#include "models/cpu/block_cache.h"

#include <algorithm>

#include "models/cpu/interpreter.h"

namespace ringvp::models {
namespace {

// Any block must fit the log, with its last instruction at its slowest.
constexpr std::uint32_t kMostCycles = WireLog::kCycles / 2;

bool fits_a_block(const Instruction& instruction) {
  if (is_marker(instruction) || !runs_in_blocks(instruction.op)) return false;
  // These write no register, yet can fault or use the multiplier: too rare for a fast path.
  const Op op = instruction.op;
  return instruction.rd != 0 ||
         !(effect_of(op) == Effect::load || is_division(op) || is_multiplication(op));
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
  while (count < kLongestBlock && next.cycles < kMostCycles && memory_.holds(next.pc(), 4) &&
         !stops_.contains(next.pc())) {
    next.bits = memory_.instruction_at(next.pc()).value();
    const unsigned length = length_of(next.bits);
    next.instruction = decode(next.bits);
    if (!fits_a_block(next.instruction)) break;
    mark(next.pc(), length);
    next.handler = handler_for(next.instruction, counting_);
    next.issue = issue_of(next.bits, next.instruction);
    const BlockStep& step = steps[count++] = next;

    const Op op = step.instruction.op;
    const unsigned fetches = timing::fetches(step.position, length);
    const unsigned accesses = accesses_memory(op) ? 1 : 0;
    next.cycles += timing::cycles(op) + timing::fetch_cycles(fetches, memory_.wait_states) +
                   accesses * memory_.wait_states;
    next.counts.instructions += 1;
    next.counts.ram_reads += fetches;
    (is_store(op) ? next.counts.ram_writes : next.counts.ram_reads) += accesses;
    next.counts.compressed += length == 2 ? 1 : 0;
    next.counts.add_one_of(energy_class_of(op));
    if (count > 1) next.counts.add_toggles(steps[count - 2].fetch(), step.fetch());
    next.position = op == Op::jal ? timing::jump_to(step.pc() + step.instruction.immediate)
                                  : step.pc() + length;
    if (op == Op::jalr || next.position == position) break;
  }
  if (count != 0 && effect_of(steps[count - 1].instruction.op) == Effect::branch) {
    next.issue = memory_.issue_at(next.pc());
    if (memory_.holds(next.pc(), 2))
      mark(next.pc(), length_of(memory_.bytes[next.pc() - memory_.base]));
  }
  next.handler = handler_for_end(counting_);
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
    for (const BlockStep& step : block.steps) {
      if (!memory_.holds(step.pc(), 2)) continue;
      const std::uint32_t offset = step.pc() - memory_.base;
      map_.data()[offset >> kMapShift] = map_.data()[(offset + 2) >> kMapShift] = 0;
    }
    recent_[position / 2 % recent_.size()] = nullptr;
  }
  blocks_.clear();
  steps_ = 0;
  for (const std::uint32_t address : trapped_words_) mark(address, 4);
}

}  // namespace ringvp::models
