#include "platform/simulation/acquisition/enclosing_regions.h"

#include <algorithm>

namespace ringvp::platform {

void EnclosingRegions::began(const std::string& region, bool inside_the_function) {
  open_.push_back({region, passed_ + waiting_.size() + (inside_the_function ? 1 : 0)});
}

Attachments* EnclosingRegions::attachments_of(const std::string& region) {
  const auto found = std::ranges::find(open_, region, &Region::name);
  return found == open_.end() ? nullptr : &found->attachments;
}

void EnclosingRegions::ended(const std::string& region) {
  const auto found = std::ranges::find(open_, region, &Region::name);
  if (found == open_.end()) return;
  for (std::size_t i = std::max(found->first, passed_) - passed_; i < waiting_.size(); ++i)
    waiting_[i].attachments.insert(found->attachments.begin(), found->attachments.end());
  open_.erase(found);
  pass_on_the_ready();
}

void EnclosingRegions::add(Execution& execution) {
  waiting_bytes_ += execution.bytes();
  waiting_.push_back(std::exchange(execution, {}));
  pass_on_the_ready();
}

void EnclosingRegions::stop_waiting() {
  for (Region& region : open_) region.is_awaited = false;
  pass_on_the_ready();
}

bool EnclosingRegions::must_wait(std::uint64_t index) const {
  return std::ranges::any_of(
      open_, [&](const Region& region) { return region.is_awaited && region.first <= index; });
}

void EnclosingRegions::pass_on_the_ready() {
  while (!waiting_.empty() && !(waiting_.front().attachments.empty() && must_wait(passed_))) {
    Execution execution = std::move(waiting_.front());
    waiting_.pop_front();
    waiting_bytes_ -= execution.bytes();
    for (std::size_t i = open_.size(); i-- != 0;) {
      if (open_[i].first <= passed_)
        execution.attachments.insert(open_[i].attachments.begin(), open_[i].attachments.end());
    }
    ++passed_;
    pass_on_(execution);
  }
}

}  // namespace ringvp::platform
