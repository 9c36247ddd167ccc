// Runs cached blocks, hands over what they have counted, and drops them when their code changes.
#include <utility>

#include "models/cpu/core.h"

namespace ringvp::models {

void Core::attach(const DirectMemories& memory) {
  fast_.memory = memory;
  duties_.counts = options_.counting || duties_.leaves_trail;
  duties_.follows_secrets = fast_.secrets != nullptr;
  translator_.reset();
  blocks_ = std::make_unique<BlockCache>(memory, stops_, options_.variant, duties_,
                                         blocks_ ? blocks_->generation() + 1 : 0);
  fast_.hart.code_map = blocks_->code_map().bytes();
  trap_watched_stores();
  if (options_.translating) translator_ = Translator::make(memory, *blocks_, duties_);
}

// Once anyone has needed a trail, blocks keep leaving one, which is cheaper than translating anew.
bool Core::may_run_blocks() {
  if (observed_) return false;
  is_metered_ = false;
  for (const traces::Probe* probe : probes()) {
    if (!probe->has_listener()) continue;
    if (!probe->listener()->takes_sums(*probe)) return false;
    is_metered_ = true;
  }
  if ((is_metered_ || trails_observed_) && !std::exchange(duties_.leaves_trail, true))
    attach(fast_.memory);
  if (is_metered_ && !meter_) meter_.emplace(probes(), options_.variant);
  if (blocks_->full()) clear_blocks();
  return !blocks_->at(fast_.hart.position).empty() &&
         (!trails_observed_ || environment_.allows_blocks(pc()));
}

void Core::run_blocks() {
  // No wire toggles more than 32 times a cycle, so the blocks' 32-bit counts cannot overflow.
  constexpr Cycles kLongestSlice = 1 << 26;
  Hart& hart = fast_.hart;
  budget_ends_at_ = now_ + std::min(horizon_ - now_, kLongestSlice);
  hart.budget = static_cast<std::int64_t>(budget_ends_at_ - now_);
  hart.counts = {};
  if (duties_.counts) {
    hart.fetch = {value_of<Wire::pc>(probe_), value_of<Wire::instruction>(probe_),
                  value_of<Wire::decoded>(probe_)};
    start_log();
  }
  chain_blocks();
  if (duties_.counts) hand_over_log();

  now_ = budget_ends_at_ - hart.budget;
  instructions_ += hart.counts.basic.instructions;
  skip<Wire::ram_reads>(ram_probe_, 0, hart.counts.basic.ram_reads);
  skip<Wire::ram_writes>(ram_probe_, 0, hart.counts.basic.ram_writes);
  skip<Wire::flash_reads>(flash_probe_, 0, hart.counts.basic.flash_reads);
  if (options_.counting) hand_over_counts();
}

void Core::chain_blocks() {
  Hart& hart = fast_.hart;
  const bool translating = translator_ != nullptr && fast_.watched.size == 0 &&
                           (fast_.secrets == nullptr || fast_.secrets->memory.is_unused());
  while (hart.budget > 0) {
    if (blocks_->full()) drop_while_running(&Core::clear_blocks);
    Block& block = blocks_->at(hart.position);
    if (block.empty()) return;
    if (translating && block.translation == nullptr && !warm_up(block)) continue;
    if (run_block(block, translating) == BlockExit::needs_step) return;
  }
}

// Gives false if the block is gone.
bool Core::warm_up(Block& block) {
  if (block.runs++ < options_.runs_before_translation) return true;
  if (block.is_restless) {
    if (!blocks_->code_map().calms(block.steps[0].pc(), block.runs)) return true;
    drop_while_running(&Core::drop_restless_blocks);
    return false;
  }
  if (translator_->translate(block)) return true;
  drop_while_running(&Core::clear_blocks);
  return false;
}

// Translated code runs on from block to block, so its budget must end where the log does.
BlockExit Core::run_block(Block& block, bool translating) {
  Hart& hart = fast_.hart;
  std::int64_t held_back = 0;
  if (duties_.counts) {
    if (hart.budget - block.most_cycles < log_started_at_ - WireLog::kCycles) empty_log();
    const Fetch first = block.steps[0].fetch();
    hart.counts.add_toggles(std::exchange(hart.fetch, first), first);
    held_back = std::max<std::int64_t>(log_started_at_ - WireLog::kCycles, 0);
  }
  if (!translating || block.translation == nullptr || block.most_cycles > hart.budget)
    return interpret(fast_, block);
  hart.budget -= held_back;
  const BlockExit exit = translator_->run(hart, block);
  hart.budget += held_back;
  return exit;
}

void Core::start_log() {
  Hart& hart = fast_.hart;
  hart.log = log_->start(probe_, ram_probe_);
  log_started_at_ = hart.budget;
  fetched_before_log_ = hart.fetch;
}

void Core::empty_log() {
  hand_over_log();
  start_log();
}

void Core::hand_over_log() {
  Hart& hart = fast_.hart;
  const Trail trail{*blocks_,
                    *log_,
                    static_cast<std::size_t>(hart.log.operands - log_->operands()),
                    static_cast<std::size_t>(hart.log.access - log_->accesses()),
                    budget_ends_at_ - log_started_at_,
                    static_cast<Cycles>(log_started_at_ - hart.budget),
                    fetched_before_log_,
                    in_interrupt(),
                    options_.variant};
  const bool is_read = is_metered_ || trails_observed_;
  if (is_read && hart.fetch.pc == pc()) take_back_fetch(trail);
  if (trail.issues == 0) return;
  if (is_metered_) meter_->read(trail);
  if (trails_observed_) environment_.ran(trail);
  if (options_.counting) log_->hand_over(hart.log, options_.variant, probe_, ram_probe_);
}

// A block that stops at its first instruction has counted that one's fetch, of which no trail
// tells.
void Core::take_back_fetch(const Trail& trail) {
  std::optional<WireLog::Run> last;
  trail.for_each_run([&](WireLog::Run run, std::size_t /*index*/) { last = run; });
  const Fetch fetched = last ? trail.steps_of(*last).last_fetch() : trail.fetched;
  fast_.hart.counts.add_toggles(std::exchange(fast_.hart.fetch, fetched), fetched, -1);
}

void Core::hand_over_counts() {
  Hart& hart = fast_.hart;
  const Fetch& toggles = hart.counts.toggles;
  skip<Wire::pc>(probe_, hart.fetch.pc, toggles.pc);
  skip<Wire::instruction>(probe_, hart.fetch.instruction, toggles.instruction);
  skip<Wire::decoded>(probe_, hart.fetch.decoded, toggles.decoded);
  skip<Wire::selects>(probe_, selects_of(hart.fetch.decoded), hart.counts.select_toggles);
  if (hart.counts.basic.instructions == 0) return;
  skip<Wire::compressed>(probe_, 0, hart.counts.compressed);
#pragma GCC unroll 32
  for (std::size_t i = 0; i < kPhases.size(); ++i) {
    probe_.skip_to(kFirstPhase + i, 0,
                   std::uint64_t{hart.counts.of_class[index_of(kPhases[i].of)]} *
                       kPhases[i].cycles_in(options_.variant));
  }
}

// The log's trail names blocks, so it is read while they are there.
void Core::drop_while_running(void (Core::*drop)()) {
  if (duties_.counts) empty_log();
  (this->*drop)();
}

void Core::drop_restless_blocks() { blocks_->drop_restless(); }

void Core::clear_blocks() {
  if (!blocks_) return;
  blocks_->clear();
  if (translator_) translator_->clear();
}

// All of flash counts as code, since only a debugger changes it.
void Core::memory_changed(std::uint32_t address, std::uint64_t size) {
  if (!blocks_) return;
  using enum CodeMap::Hit;
  const auto hit =
      fast_.memory.flash.holds(address, 1) ? calm_code : blocks_->code_map().write(address, size);
  if (hit == restless_code) drop_restless_blocks();
  if (hit == calm_code) clear_blocks();
}

}  // namespace ringvp::models
