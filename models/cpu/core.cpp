#include "models/cpu/core.h"

#include <utility>

namespace ringvp::models {

Core::Core(Devices& devices, CpuEnvironment& environment, CoreOptions options)
    : devices_(devices),
      environment_(environment),
      options_(options),
      probe_(cpu_signals(CpuProbe::core)),
      ram_probe_(cpu_signals(CpuProbe::ram)),
      flash_probe_(cpu_signals(CpuProbe::flash)) {
  fast_.hart.csrs = Csrs(options.variant.isa);
}

void Core::run(Cycles horizon) {
  horizon_ = horizon;
  Csrs& csrs = fast_.hart.csrs;
  while (now_ < horizon_ && state_ == State::running) {
    if (csrs.interrupts()) {
      take({Trap::kInterruptBit | static_cast<std::uint32_t>(csrs.most_urgent()), pc(), 0},
           timing::kInterrupt);
      continue;
    }
    if (may_run_blocks()) run_blocks();
    if (now_ < horizon_) step();
  }
}

void Core::add_stop(std::uint32_t pc) {
  if (stops_.insert(pc).second) clear_blocks();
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
    blocks_->code_map().trap_stores(watched_stores_.first + offset);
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
  fast_.hart.csrs.clear_counters({now_, instructions_});
  clear_blocks();
}

void Core::restart(std::uint32_t pc) {
  if (state_ == State::asleep) wake();
  for (unsigned i = 0; i < fast_.hart.x.size(); ++i) set_x(i, 0);
  if (fast_.secrets != nullptr) fast_.secrets->csrs.clear();
  fast_.hart.position = {pc & ~1U};
  fast_.hart.csrs.reset();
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
