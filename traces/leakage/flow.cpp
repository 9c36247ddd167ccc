#include "traces/leakage/flow.h"

#include <algorithm>

namespace ringvp::traces {

void FlowTest::take_unusual(Step step) {
  if (!has_reference_) return reference_.push_back(step);
  if (lost_) return;
  if (position_ == reference_.size() || reference_[position_].pc != step.pc) {
    return part_at_branch();
  }
  found_.try_emplace({step.pc, Parting::Kind::address}, position_++);
}

// The last instruction that both had is the one that chose.
void FlowTest::part_at_branch() {
  lost_ = true;
  const std::size_t last = position_ == 0 ? 0 : position_ - 1;
  found_.try_emplace({reference_.empty() ? 0 : reference_[last].pc, Parting::Kind::branch}, last);
}

void FlowTest::end() {
  if (has_reference_ && !lost_ && position_ != reference_.size()) part_at_branch();
  has_reference_ = true;
  if (!found_.empty()) ++differing_;
  for (const auto& [place, instruction] : found_) {
    Parting& parting =
        partings_.try_emplace(place, Parting{place.first, place.second, instruction, 0})
            .first->second;
    parting.instruction = std::min(parting.instruction, instruction);
    ++parting.executions;
  }
  drop();
}

void FlowTest::drop() {
  if (!has_reference_) reference_.clear();
  position_ = 0;
  lost_ = false;
  found_.clear();
}

std::vector<FlowTest::Parting> FlowTest::partings() const {
  std::vector<Parting> all;
  all.reserve(partings_.size());
  for (const auto& [place, parting] : partings_) all.push_back(parting);
  std::ranges::stable_sort(all, {}, &Parting::instruction);
  return all;
}

}  // namespace ringvp::traces
