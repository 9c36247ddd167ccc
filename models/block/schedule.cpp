#include "models/block/schedule.h"

#include <algorithm>

namespace ringvp::models {

void Schedule::add(Datapath& datapath, SlotUse slots, Cycles first, Cycles cycles) {
  book(datapath, first, cycles);
  jobs_.push_back({&datapath, slots, first, first + cycles});
}

void Schedule::run_at_once(Datapath& datapath, Cycles first, Cycles cycles) {
  book(datapath, first, cycles);
  datapath.advance(cycles);
}

void Schedule::book(Datapath& datapath, Cycles first, Cycles cycles) {
  const Cycles end = first + cycles;
  datapath.probe().seek(first);
  if (end <= busy_until_) return;
  busy_cycles_ += end - std::max(first, busy_until_);
  busy_until_ = end;
}

void Schedule::catch_up(Cycles now) {
  // Datapaths that share a slot see each other's writes, so they go a cycle at a time.
  while (has_conflict()) {
    const Cycles reached = std::ranges::min(jobs_, {}, &Job::reached).reached;
    if (reached >= now) return;
    advance_to(reached + 1);
  }
  advance_to(now);
}

void Schedule::abandon(const Datapath& datapath, Cycles now) {
  catch_up(now);
  std::erase_if(jobs_, [&](const Job& job) { return job.datapath == &datapath; });
  Cycles until = std::min(busy_until_, now);
  for (const Job& job : jobs_) until = std::max(until, job.reached < job.end ? job.end : 0);
  busy_cycles_ -= busy_until_ - until;
  busy_until_ = until;
}

void Schedule::advance_to(Cycles now) {
  for (Job& job : jobs_) {
    const Cycles target = std::clamp(now, job.reached, job.end);
    job.datapath->advance(target - job.reached);
    job.reached = target;
  }
  std::erase_if(jobs_, [now](const Job& job) { return job.end <= now; });
}

bool Schedule::has_conflict() const {
  for (std::size_t i = 1; i < jobs_.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (jobs_[i].slots.conflicts(jobs_[j].slots) != 0) return true;
    }
  }
  return false;
}

SlotUse Schedule::slots_in_use(Cycles now) const {
  SlotUse all;
  for (const Job& job : jobs_) {
    if (job.end <= now) continue;
    all.read |= job.slots.read;
    all.written |= job.slots.written;
  }
  return all;
}

}  // namespace ringvp::models
