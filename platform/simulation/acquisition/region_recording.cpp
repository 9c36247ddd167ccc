#include "platform/simulation/acquisition/region_recording.h"

#include <algorithm>

namespace ringvp::platform {

RegionRecording::RegionRecording(Simulation& simulation, std::string region, Cycles quantum)
    : simulation_(simulation),
      region_(std::move(region)),
      quantum_(quantum),
      instruments_(simulation.costs().tariff) {}

void RegionRecording::start() {
  simulation_.add(*this);
  simulation_.tick_every(quantum_);
  region_.empty() ? open() : simulation_.expect_region(region_);
}

void RegionRecording::region_began(const std::string& name) {
  if (name == region_ && !is_finished_) open();
}

void RegionRecording::region_ended(const std::string& name, const traces::Activity& /*spent*/) {
  if (name == region_) close();
}

void RegionRecording::region_dropped(const std::string& name) {
  if (name == region_) close();
}

void RegionRecording::tick() {
  const Cycles now = simulation_.now();
  if (!is_open() || now - settled_at_ < quantum_ / 2) return;
  settled_at_ = now;
  simulation_.activity();
  instruments_.settle(now - std::min(now, Simulation::kLongestLag));
}

void RegionRecording::finished(const Outcome& /*outcome*/) { close(); }

void RegionRecording::open() {
  opened_at_ = settled_at_ = simulation_.now();
  instruments_.open(opened_at_);
}

void RegionRecording::close() {
  if (is_open()) instruments_.close(simulation_.now());
}

}  // namespace ringvp::platform
