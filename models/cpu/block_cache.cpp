#include "models/cpu/block_cache.h"

#include <algorithm>

namespace ringvp::models {
namespace {

// Any block must fit the log, with its last instruction at its slowest.
constexpr std::uint32_t kMostCycles = WireLog::kCycles / 2;

bool fits_a_block(const Instruction& instruction, Isa isa) {
  if (is_marker(instruction) || !runs_in_blocks(instruction.op)) return false;
  const Op op = instruction.op;
  if (!isa.has(spec_of(op).extension)) return false;
  if (instruction.rd == kStackPointer) return makes_frames(op);
  // These write no register, yet can fault or use the multiplier: too rare for a fast path.
  return instruction.rd != 0 ||
         !(effect_of(op) == Effect::load || is_division(op) || is_multiplication(op));
}

}  // namespace

BlockCache::BlockCache(const DirectMemories& memory, const std::set<std::uint32_t>& stops,
                       CpuVariant variant, HandlerKind kind)
    : memory_(memory),
      stops_(stops),
      variant_(variant),
      kind_(kind),
      map_((memory.ram.size >> kMapShift) + 1) {}

Block& BlockCache::find(Position position) {
  const auto [found, fresh] = blocks_.try_emplace(position.bits());
  if (fresh) {
    found->second = decode_block(position);
    steps_ += found->second.steps.size();
  }
  return found->second;
}

Block BlockCache::decode_block(Position position) {
  const DirectMemory& code = memory_.at(position.pc);
  const std::size_t longest = position.loads_from_flash ? 1 : kLongestBlock;
  std::array<BlockStep, kLongestBlock + 1> steps;
  std::size_t count = 0;
  std::uint32_t most_cycles = 0;
  BlockStep next{.position = position};
  while (count < longest && next.cycles < kMostCycles && code.holds(next.pc(), 4) &&
         !stops_.contains(next.pc())) {
    next.bits = code.instruction_at(next.pc()).value();
    next.instruction = decode(next.bits);
    if (!fits_a_block(next.instruction, variant_.isa)) break;
    if (kind_.follows_secrets && is_secrecy_marker(next.instruction)) break;
    mark(next.pc(), length_of(next.bits));
    next.handler = handler_for(next.instruction, kind_, next.position.loads_from_flash);
    next.issue = issue_of(next.bits, next.instruction);
    BlockStep& step = steps[count++] = next;
    append(step, next);
    if (count > 1) next.counts.add_toggles(steps[count - 2].fetch(), step.fetch());
    most_cycles = std::max(most_cycles, next.cycles + step.taken_cycles);
    if (step.instruction.op == Op::jalr || next.position == position) break;
  }
  if (count != 0 && effect_of(steps[count - 1].instruction.op) == Effect::branch) {
    next.issue = code.issue_at(next.pc());
    if (code.holds(next.pc(), 2)) mark(next.pc(), length_of(code.bytes[next.pc() - code.base]));
  }
  next.handler = handler_for_end(kind_.counts);
  steps[count++] = next;
  return {.steps = {steps.begin(), steps.begin() + count}, .most_cycles = most_cycles};
}

// Adds the step's cycles and counts to those of `next`, and moves that on.
void BlockCache::append(BlockStep& step, BlockStep& next) const {
  const Op op = step.instruction.op;
  const unsigned length = length_of(step.bits);
  const DirectMemory& code = memory_.at(step.pc());
  const bool in_flash = &code == &memory_.flash;
  StaticCounts& counts = next.counts;
  Prefetcher prefetcher(step.position.buffer, code.wait_states);
  next.cycles += prefetcher.issue(step.pc(), length);

  unsigned cycles = timing::cycles(op, variant_);
  if (is_multiplication(op)) step.multiplicand_cycles = timing::multiplicand_cycles(op, variant_);
  unsigned shared_accesses = 0;
  if (accesses_memory(op)) {
    const bool from_flash = step.loads_from_flash();
    const DirectMemory& data = from_flash ? memory_.flash : memory_.ram;
    shared_accesses = &data == &code && data.one_port ? 1 : 0;
    cycles += data.wait_states + shared_accesses * prefetcher.until_port_is_free();
    ++(is_store(op) ? counts.basic.ram_writes
       : from_flash ? counts.basic.flash_reads
                    : counts.basic.ram_reads);
  }
  if (effect_of(op) == Effect::jump) {
    cycles += prefetcher.jump(cycles);
  } else {
    prefetcher.finish(cycles, shared_accesses);
  }
  next.cycles += cycles;
  next.position = {step.pc() + (op == Op::jal ? step.instruction.immediate : length),
                   prefetcher.state()};
  (in_flash ? counts.basic.flash_reads : counts.basic.ram_reads) += prefetcher.take_fetches();
  counts.basic.instructions += 1;
  counts.compressed += length == 2 ? 1 : 0;
  counts.add_one_of(energy_class_of(op));

  if (effect_of(op) != Effect::branch) return;
  step.taken_cycles =
      timing::kTakenBranchExtra + prefetcher.jump(cycles + timing::kTakenBranchExtra);
  (in_flash ? step.taken_counts.flash_reads : step.taken_counts.ram_reads) =
      prefetcher.take_fetches();
}

void BlockCache::mark(std::uint32_t address, unsigned size) {
  if (!memory_.ram.holds(address, 2)) return;
  for (std::uint32_t offset = address - memory_.ram.base; size != 0; offset += 2, size -= 2) {
    map_.data()[offset >> kMapShift] |= 1U << (offset / 2 % 8);
  }
}

bool BlockCache::holds_code(std::uint32_t address, std::uint64_t size) const {
  if (memory_.flash.holds(address, 1)) return true;
  const std::uint64_t first = address - memory_.ram.base;
  const std::uint64_t end = std::min<std::uint64_t>(first + size, memory_.ram.size);
  for (std::uint64_t offset = first & ~1ULL; offset < end; offset += 2) {
    const unsigned halfwords = map_.data()[offset >> kMapShift];
    if (halfwords == 0) offset |= 14;
    if ((halfwords >> (offset / 2 % 8) & 1) != 0) return true;
  }
  return false;
}

void BlockCache::trap_stores(std::uint32_t address) {
  if (!memory_.ram.holds(address, 4)) return;
  trapped_words_.push_back(address);
  mark(address, 4);
}

void BlockCache::clear() {
  for (const auto& [bits, block] : blocks_) {
    for (const BlockStep& step : block.steps) {
      if (!memory_.ram.holds(step.pc(), 2)) continue;
      const std::uint32_t offset = step.pc() - memory_.ram.base;
      map_.data()[offset >> kMapShift] = map_.data()[(offset + 2) >> kMapShift] = 0;
    }
    recent_[block.steps[0].position.hash() % recent_.size()] = nullptr;
  }
  blocks_.clear();
  steps_ = 0;
  for (const std::uint32_t address : trapped_words_) mark(address, 4);
}

}  // namespace ringvp::models
