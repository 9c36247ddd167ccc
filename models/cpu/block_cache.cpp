#include "models/cpu/block_cache.h"

#include <algorithm>

namespace ringvp::models {
namespace {

// Any block must fit the log, with its last instruction at its slowest.
constexpr std::uint32_t kMostCycles = WireLog::kCycles / 2;

}  // namespace

BlockCache::BlockCache(const DirectMemories& memory, const std::set<std::uint32_t>& stops,
                       CpuVariant variant, BlockDuties duties, std::uint64_t generation)
    : memory_(memory),
      stops_(stops),
      variant_(variant),
      duties_(duties),
      code_map_(memory.ram),
      generation_(generation) {}

Block& BlockCache::find(Position position) {
  const auto [found, fresh] = blocks_.try_emplace(position.bits());
  Block& block = found->second;
  if (!fresh) return block;
  block = decode_block(position);
  if (block.is_restless) restless_.push_back(position.bits());
  if (duties_.leaves_trail) by_first_run_.emplace_hint(by_first_run_.end(), 2 * steps_, &block);
  steps_ += block.steps.size();
  return block;
}

bool BlockCache::fits_a_block(const BlockStep& step) const {
  const Instruction& instruction = step.instruction;
  const Op op = instruction.op;
  if (is_marker(instruction) || !runs_in_blocks(op) || !variant_.isa.has(spec_of(op).extension))
    return false;
  if (duties_.follows_secrets && is_secrecy_marker(instruction)) return false;
  if (effect_of(op) == Effect::csr &&
      (duties_.follows_secrets || !Csrs::plain(instruction.immediate)))
    return false;
  // A trail has one access for each load or store.
  if (step.misalignment() != 0 && (duties_.leaves_trail || spec_of(op).bytes < 2)) return false;
  if (instruction.rd == kStackPointer) return makes_frames(op);
  // These write no register, yet can fault or use the multiplier: too rare for a fast path.
  return instruction.rd != 0 ||
         !(effect_of(op) == Effect::load || is_division(op) || is_multiplication(op));
}

Block BlockCache::decode_block(Position position) {
  const DirectMemory& code = memory_.at(position.pc);
  const std::size_t longest = position.attempt == Attempt::first ? kLongestBlock : 1;
  Block block{.is_restless = code_map_.is_restless(position.pc)};
  decoded_.clear();
  BlockStep next{
      .position = position, .is_in_flash = &code == &memory_.flash, .run = {2 * steps_, 0}};
  while (decoded_.size() < longest && next.cycles < kMostCycles && code.holds(next.pc(), 4) &&
         !stops_.contains(next.pc()) && code_map_.is_restless(next.pc()) == block.is_restless) {
    next.bits = code.instruction_at(next.pc()).value();
    next.instruction = decode(next.bits);
    if (!fits_a_block(next)) break;
    code_map_.mark(next.pc(), length_of(next.bits));
    next.handler = handler_for(next, duties_);
    next.issue = issue_of(next.bits, next.instruction);
    if (decoded_.empty()) next.fetched = next.fetch();
    BlockStep& step = decoded_.emplace_back(next);
    append(step, next);
    block.most_cycles = std::max(block.most_cycles, next.cycles + step.taken_cycles);
    if (step.instruction.op == Op::jalr || next.position == position) break;
  }
  if (!decoded_.empty() && effect_of(decoded_.back().instruction.op) == Effect::branch) {
    next.issue = code.issue_at(next.pc());
    if (code.holds(next.pc(), 2))
      code_map_.mark(next.pc(), length_of(code.bytes[next.pc() - code.base]));
  }
  next.handler = handler_for_end(duties_);
  decoded_.push_back(next);
  block.steps = decoded_;
  return block;
}

// Adds the step's cycles and counts to those of `next`, and moves that on.
void BlockCache::append(BlockStep& step, BlockStep& next) const {
  const Op op = step.instruction.op;
  const unsigned length = length_of(step.bits);
  const DirectMemory& code = memory_.at(step.pc());
  StaticCounts& counts = next.counts;
  Prefetcher prefetcher(step.position.buffer, code.wait_states);
  step.fetch_cycles = prefetcher.issue(step.pc(), length);
  step.early_fetches = prefetcher.take_fetches();

  unsigned cycles = timing::cycles(op, variant_);
  if (is_multiplication(op)) step.multiplicand_cycles = timing::multiplicand_cycles(op, variant_);
  if (effect_of(op) == Effect::csr && may_set_csr_bits(step.instruction) &&
      Csrs::flushes(step.instruction.immediate)) {
    cycles += timing::kFlushExtra;
  }
  unsigned shared_accesses = 0;
  if (accesses_memory(op)) {
    const bool from_flash = step.loads_from_flash();
    const DirectMemory& data = from_flash ? memory_.flash : memory_.ram;
    const unsigned words = step.first_part() != 0 ? 2 : 1;
    cycles += words * (1 + data.wait_states) - 1;
    if (&data == &code && data.one_port) {
      shared_accesses = words;
      cycles += prefetcher.until_port_is_free();
    }
    (is_store(op) ? counts.basic.ram_writes
     : from_flash ? counts.basic.flash_reads
                  : counts.basic.ram_reads) += words;
    next.accesses += words;
  }
  step.work_cycles = cycles;
  if (effect_of(op) == Effect::jump) {
    cycles += prefetcher.jump(cycles);
  } else {
    prefetcher.finish(cycles, shared_accesses);
  }
  next.cycles += step.fetch_cycles + cycles;
  next.position = {step.pc() + (op == Op::jal ? step.instruction.immediate : length),
                   prefetcher.state()};
  next.run = {step.run.number + 2U, step.run.issues + 1U};
  next.fetched = step.fetch();
  (step.is_in_flash ? counts.basic.flash_reads : counts.basic.ram_reads) +=
      step.early_fetches + prefetcher.take_fetches();
  counts.basic.instructions += 1;
  counts.compressed += length == 2 ? 1 : 0;
  counts.add_one_of(energy_class_of(op));
  counts.add_toggles(step.fetched, step.fetch());

  if (effect_of(op) != Effect::branch) return;
  step.taken_cycles =
      timing::kTakenBranchExtra + prefetcher.jump(cycles + timing::kTakenBranchExtra);
  step.taken_fetches = prefetcher.take_fetches();
}

void BlockCache::forget(const Block& block) {
  recent_[block.steps[0].position.hash() % recent_.size()] = nullptr;
  by_first_run_.erase(block.steps[0].run.number);
}

void BlockCache::drop_restless() {
  for (const std::uint64_t position : restless_) forget(blocks_.extract(position).mapped());
  restless_.clear();
  code_map_.clear_restless();
}

void BlockCache::clear() {
  for (const auto& [position, block] : blocks_) forget(block);
  blocks_.clear();
  restless_.clear();
  code_map_.clear();
  steps_ = 0;
  ++generation_;
}

}  // namespace ringvp::models
