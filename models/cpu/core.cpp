#include "models/cpu/core.h"

#include <utility>

namespace ringvp::models {

Core::Core(Devices& devices, CpuEnvironment& environment, CoreOptions options)
    : devices_(devices),
      environment_(environment),
      options_(options),
      csrs_(options.variant.isa),
      probe_(cpu_signals(CpuProbe::core)),
      ram_probe_(cpu_signals(CpuProbe::ram)),
      flash_probe_(cpu_signals(CpuProbe::flash)) {}

void Core::attach(const DirectMemories& memory) {
  fast_.memory = memory;
  translator_.reset();
  blocks_ = std::make_unique<BlockCache>(memory, stops_, options_.variant,
                                         HandlerKind{options_.counting, fast_.secrets != nullptr});
  fast_.hart.code_map = blocks_->code_map();
  trap_watched_stores();
  if (options_.translating) translator_ = Translator::make(memory, *blocks_, options_.counting);
}

void Core::run(Cycles horizon) {
  horizon_ = horizon;
  // Near the horizon, steps go on until a jump, so that blocks do not start everywhere.
  bool near_horizon = false;
  while (now_ < horizon_ && state_ == State::running) {
    if (csrs_.interrupts()) {
      take({Trap::kInterruptBit | static_cast<std::uint32_t>(csrs_.most_urgent()), pc(), 0},
           timing::kInterrupt);
      continue;
    }
    if (!near_horizon && !must_step()) near_horizon = !run_blocks();
    if (now_ >= horizon_) break;
    const std::uint32_t before = pc();
    step();
    if (pc() - before > 4) near_horizon = false;
  }
}

bool Core::must_step() const {
  return observed_ || probe_.has_listener() || ram_probe_.has_listener() ||
         flash_probe_.has_listener();
}

bool Core::run_blocks() {
  // No wire toggles more than 32 times a cycle, so the blocks' 32-bit counts cannot overflow.
  constexpr Cycles kLongestSlice = 1 << 26;
  const auto budget = static_cast<std::int64_t>(std::min(horizon_ - now_, kLongestSlice));
  Hart& hart = fast_.hart;
  hart.budget = budget;
  hart.counts = {};
  if (options_.counting) {
    hart.fetch = {value_of<Wire::pc>(probe_), value_of<Wire::instruction>(probe_),
                  value_of<Wire::decoded>(probe_)};
    hart.log = log_->start(probe_, ram_probe_);
    log_full_at_ = budget - WireLog::kCycles;
  }
  const bool fitted = chain_blocks();

  now_ += budget - hart.budget;
  instructions_ += hart.counts.basic.instructions;
  skip<Wire::ram_reads>(ram_probe_, 0, hart.counts.basic.ram_reads);
  skip<Wire::ram_writes>(ram_probe_, 0, hart.counts.basic.ram_writes);
  skip<Wire::flash_reads>(flash_probe_, 0, hart.counts.basic.flash_reads);
  if (options_.counting) hand_over_counts();
  return fitted;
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
  empty_log();
}

void Core::empty_log() {
  Hart& hart = fast_.hart;
  log_->hand_over(hart.log, options_.variant, probe_, ram_probe_);
  hart.log = log_->start(probe_, ram_probe_);
  log_full_at_ = hart.budget - WireLog::kCycles;
}

// Translated code runs on from block to block, so its budget must end where the log does.
BlockExit Core::run_block(Block& block, bool translating) {
  Hart& hart = fast_.hart;
  std::int64_t held_back = 0;
  if (options_.counting) {
    if (hart.budget - block.most_cycles < log_full_at_) empty_log();
    const Fetch first = block.steps[0].fetch();
    hart.counts.add_toggles(std::exchange(hart.fetch, first), first);
    held_back = std::max<std::int64_t>(log_full_at_, 0);
  }
  if (!translating || block.translation == nullptr) return interpret(fast_, block);
  hart.budget -= held_back;
  const BlockExit exit = translator_->run(hart, block);
  hart.budget += held_back;
  return exit;
}

bool Core::chain_blocks() {
  Hart& hart = fast_.hart;
  const bool translating = translator_ != nullptr && fast_.watched.size == 0 &&
                           (fast_.secrets == nullptr || fast_.secrets->memory.is_unused());
  while (true) {
    if (blocks_->full()) clear_blocks();
    Block& block = blocks_->at(hart.position);
    if (block.empty()) return true;
    if (block.most_cycles > hart.budget) return false;
    if (translating && block.translation == nullptr &&
        block.runs++ >= options_.runs_before_translation && !translator_->translate(block)) {
      clear_blocks();
      return true;
    }
    if (run_block(block, translating) == BlockExit::needs_step) return true;
  }
}

void Core::clear_blocks() {
  if (!blocks_) return;
  blocks_->clear();
  if (translator_) translator_->clear();
}

void Core::memory_changed(std::uint32_t address, std::uint64_t size) {
  if (blocks_ && blocks_->holds_code(address, size)) clear_blocks();
}

void Core::add_stop(std::uint32_t pc) {
  if (stops_.insert(pc).second) memory_changed(pc, 2);
}

void Core::watch(std::uint32_t first, std::uint32_t size) {
  // An access that starts just before the range may reach into it.
  fast_.watched = size == 0 ? AddressRange{} : AddressRange{first - 3, std::min(size, ~3U) + 3};
}

void Core::watch_stores(AddressRange words) {
  watched_stores_ = words;
  if (blocks_) trap_watched_stores();
}

void Core::trap_watched_stores() {
  for (std::uint32_t offset = 0; offset < watched_stores_.size; offset += 4) {
    blocks_->trap_stores(watched_stores_.first + offset);
  }
}

void Core::set_pc(std::uint32_t pc) {
  if (pc != this->pc()) fast_.hart.position = {pc & ~1U};
}

void Core::set_x(unsigned index, std::uint32_t value) {
  fast_.hart.x[index] = index == 0 ? 0 : value;
  if (fast_.secrets != nullptr) fast_.secrets->set(index, {});
}

void Core::stop() { state_ = State::stopped; }

void Core::reset() {
  restart(pc());
  csrs_.clear_counters({now_, instructions_});
  clear_blocks();
}

void Core::restart(std::uint32_t pc) {
  if (state_ == State::asleep) wake();
  for (unsigned i = 0; i < fast_.hart.x.size(); ++i) set_x(i, 0);
  if (fast_.secrets != nullptr) fast_.secrets->csrs.clear();
  fast_.hart.position = {pc & ~1U};
  csrs_.reset();
  reservation_.reset();
  set_trap_stack(0);
}

void Core::sleep_until(Cycles at) {
  count_clock(now_);
  gated_ = true;
  now_ = std::max(now_, at);
}

void Core::wake() {
  count_clock(now_);
  gated_ = false;
  state_ = State::running;
  now_ = std::max(now_, bus_free_);
}

void Core::stall(Cycles first, Cycles cycles) {
  bus_free_ = first + cycles;
  if (state_ == State::running) now_ += cycles;
}

void Core::count_clock(Cycles until) {
  if (until <= clocked_until_) return;
  if (!gated_) probe_.clock(clocked_until_, until - clocked_until_);
  clocked_until_ = until;
}

Cycles Core::interrupt_cycles() const {
  return interrupt_cycles_ + (in_interrupt() ? now_ - interrupted_at_ : 0);
}

}  // namespace ringvp::models
