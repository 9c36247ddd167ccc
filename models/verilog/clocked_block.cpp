#include "models/verilog/clocked_block.h"

#include <fmt/core.h>

namespace ringvp::models {

ClockedBlock::ClockedBlock(const sc_core::sc_module_name& name, const BlockContext& context,
                           const TappedModule& tapped)
    : Accelerator(name, context),
      schedule_(context.schedule),
      datapath_(tapped, context.chip),
      irq_(circuit().port("irq")),
      gate_(context.parameters.keys.flag("clock.gating") ? circuit().port("busy") : VerilogNet{}) {
  on_event(due_, "wake", [this] { wake(); }, true);
}

std::vector<BlockPart> ClockedBlock::parts() {
  return {{BlockPart::Kind::datapath, &datapath_.probe(), &datapath_.declaration()}};
}

void ClockedBlock::reset(Cycles at) {
  schedule_.abandon(datapath_, at);
  circuit().rewind();
  circuit().power_on();
  levels_.clear();
  level_ = false;
  held_ = {};
  Accelerator::reset(at);
  known_until_ = std::max({at, closed_, awake_at()});
  goes_on_ = true;
  wake_when_due();
}

void ClockedBlock::switch_on(Cycles awake_at) {
  Accelerator::switch_on(awake_at);
  if (known_until_ != kNever) return;
  known_until_ = awake_at;
  wake_when_due();
}

void ClockedBlock::open(Cycles at) {
  opened_ = std::max(at, closed_);
  schedule_.abandon(datapath_, opened_);
  circuit().rewind();
  while (!levels_.empty() && levels_.back().from > opened_) levels_.pop_back();
  // Firmware that polls comes back after as long again, so then no cycle is simulated in vain.
  horizon_ = std::max<Cycles>(opened_ - closed_, 2);
  known_until_ = opened_;
}

bool ClockedBlock::sample(const char* awaited) {
  if (circuit().recorded() == circuit().capacity()) replay_exchange();
  if (known_until_ - opened_ == kLongestWait) {
    circuit().give_up(awaited, fmt::format("never answers: {} is still low after {} cycles",
                                           awaited, kLongestWait));
  }
  circuit().settle();
  record();
  return !circuit().is_broken();
}

void ClockedBlock::record() {
  circuit().record();
  const bool is_high = circuit().get(irq_) != 0;
  if (is_high != (levels_.empty() ? level_ : levels_.back().is_high))
    levels_.push_back({known_until_, is_high});
  ++known_until_;
}

void ClockedBlock::replay_exchange() {
  const Cycles cycles = circuit().recorded();
  schedule_.run_at_once(datapath_, known_until_ - cycles, cycles);
}

Cycles ClockedBlock::close() {
  replay_exchange();
  closed_ = known_until_;
  look_ahead();
  wake_when_due();
  return closed_;
}

void ClockedBlock::look_ahead() {
  Circuit& ahead = circuit();
  const Cycles first = known_until_;
  const bool is_gated = gate_.width != 0;
  bool has_changed = false;
  goes_on_ = !ahead.is_broken();
  while (goes_on_ && ahead.recorded() < std::min<Cycles>(horizon_, ahead.capacity())) {
    ahead.settle();
    const bool changes = (is_gated && has_changed) || ahead.has_changed();
    has_changed = has_changed || changes;
    if (!is_gated && !changes && ahead.recorded() != 0) {
      ahead.forget_edge();
      goes_on_ = false;
      break;
    }
    record();
    goes_on_ = !ahead.is_broken() && (!is_gated || ahead.get(gate_) != 0);
    if (goes_on_) ahead.edge();
  }
  horizon_ = 2 * std::min<Cycles>(horizon_, ahead.capacity());
  if (!goes_on_ && !has_changed && !ahead.is_broken() && ahead.recorded() == 1) {
    ahead.rewind();
    known_until_ = first;
  }
  if (known_until_ != first) schedule_.add(datapath_, {}, first, known_until_ - first);
  // In the one cycle after an exchange, the block's inputs return to rest.
  if (!busy() && known_until_ - first > 1) begin("work", first);
}

void ClockedBlock::wake() {
  const Cycles now = context_.clock.now();
  if (now >= known_until_) {
    schedule_.catch_up(known_until_);
    circuit().tell_all();
    if (goes_on_) look_ahead();
    if (now >= known_until_ && busy()) finish(known_until_);
  }
  for (; !levels_.empty() && levels_.front().from <= now; levels_.pop_front())
    interrupt(levels_.front().from, level_ = levels_.front().is_high);
  wake_when_due();
}

void ClockedBlock::wake_when_due() {
  Cycles due = goes_on_ || busy() || circuit().has_notes() ? known_until_ : kNever;
  if (!levels_.empty()) due = std::min(due, levels_.front().from);
  due_.cancel();
  if (due != kNever) due_.notify(context_.clock.until(due));
}

}  // namespace ringvp::models
