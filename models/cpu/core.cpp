#include "models/cpu/core.h"

#include <utility>

namespace ringvp::models {

namespace {

std::vector<traces::Signal> signals_of_wires(bool of_ram) {
  std::vector<traces::Signal> signals;
  for (const WireSpec& wire : kWires) {
    if (wire.is_of_ram() != of_ram) continue;
    signals.push_back(
        {wire.name, 32, of_ram ? traces::SignalKind::memory_pins : traces::SignalKind::flop});
  }
  if (of_ram) signals.push_back({"accesses", 32, traces::SignalKind::accesses});
  return signals;
}

}  // namespace

Core::Core(Devices& devices, CpuEnvironment& environment, CoreOptions options)
    : devices_(devices),
      environment_(environment),
      options_(options),
      probe_(signals_of_wires(false)),
      ram_probe_(signals_of_wires(true)) {}

void Core::attach(const DirectMemory& memory) {
  fast_.memory = memory;
  translator_.reset();
  blocks_ = std::make_unique<BlockCache>(memory, stops_, options_.counting);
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
  return observed_ || probe_.has_listener() || ram_probe_.has_listener();
}

bool Core::run_blocks() {
  // No wire toggles more than 32 times a cycle, so the blocks' 32-bit counts cannot overflow.
  constexpr Cycles kLongestSlice = 1 << 26;
  const auto budget = static_cast<std::int64_t>(std::min(horizon_ - now_, kLongestSlice));
  Hart& hart = fast_.hart;
  hart.budget = budget;
  hart.counts = {};
  const bool fitted = chain_blocks();

  now_ += budget - hart.budget;
  instructions_ += hart.counts.instructions;
  ram_probe_.skip_to(kRamAccesses, 0, hart.counts.ram_accesses);
  if (options_.counting) {
    for_each_wire([&](auto tag) {
      CountedWire& wire = hart[tag.spec.wire];
      if constexpr (tag.spec.drive == WireSpec::Drive::fetch)
        wire.toggles += hart.counts.*tag.spec.known_toggles;
      probe_of(tag.spec).skip_to(tag.signal, wire.value, std::exchange(wire.toggles, 0));
    });
  }
  return fitted;
}

bool Core::chain_blocks() {
  Hart& hart = fast_.hart;
  for_each_wire(
      [&](auto tag) { hart[tag.spec.wire].value = probe_of(tag.spec).value(tag.signal); });
  const bool translating = translator_ != nullptr && fast_.watched.size == 0;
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
    const BlockExit exit = translating && block.translation != nullptr
                               ? translator_->run(hart, block)
                               : interpret(fast_, block);
    if (exit == BlockExit::needs_step) return true;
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
  if (pc != this->pc()) fast_.hart.position = timing::jump_to(pc & ~1U);
}

void Core::stop() { state_ = State::stopped; }

void Core::reset() {
  if (state_ == State::asleep) wake();
  fast_.hart.x = {};
  csrs_.reset({now_, instructions_});
  set_trap_stack(0);
  clear_blocks();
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
