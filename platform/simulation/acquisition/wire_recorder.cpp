#include "platform/simulation/acquisition/wire_recorder.h"

#include <algorithm>

namespace ringvp::platform {

WireRecorder::WireRecorder(models::Core& core, Cycles from, Cycles to)
    : core_(core), from_(from), count_(std::min(to - from, kMostCycles)) {}

bool WireRecorder::wants(const traces::Probe& probe) const {
  return &probe == &core_.probe() || &probe == &core_.ram_probe();
}

void WireRecorder::open(Cycles first) {
  first_ = first + from_;
  cycles_.clear();
}

void WireRecorder::close(Cycles /*end*/) {
  ++stretches_;
  recorded_ += cycles_.size();
}

// The table has the core's wires first, and then those of RAM. Counts come almost in order, and a
// cycle may be recorded in parts.
void WireRecorder::change(const traces::Probe& probe, std::size_t signal, Cycles at,
                          std::uint32_t /*value*/, unsigned amount) {
  const bool is_of_core = &probe == &core_.probe();
  if (at - first_ >= count_ || (is_of_core && signal >= models::kFirstPhase)) return;
  const std::size_t wire = is_of_core ? signal : models::kFirstPhase + signal;
  const auto cycle = static_cast<std::uint32_t>(at - first_);
  if (cycles_.empty() || cycles_.back().cycle != cycle) cycles_.push_back({cycle});
  cycles_.back().amounts[wire] += amount / unit_of(static_cast<models::Wire>(wire));
}

}  // namespace ringvp::platform
