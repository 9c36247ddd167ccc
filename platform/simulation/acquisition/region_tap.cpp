#include "platform/simulation/acquisition/region_tap.h"

#include <algorithm>

namespace ringvp {

RegionTap::RegionTap(Simulation& simulation, std::string region, Cycles quantum)
    : simulation_(simulation),
      region_(std::move(region)),
      quantum_(quantum),
      wiretap_(simulation.costs().tariff) {}

void RegionTap::start() {
  simulation_.add(*this);
  simulation_.tick_every(quantum_);
  region_.empty() ? open() : simulation_.expect_region(region_);
}

void RegionTap::region_began(const std::string& name) {
  if (name == region_) open();
}

void RegionTap::region_ended(const std::string& name, const Activity& /*spent*/) {
  if (name == region_) close();
}

void RegionTap::region_dropped(const std::string& name) {
  if (name == region_) close();
}

void RegionTap::tick() {
  const Cycles now = simulation_.now();
  if (!is_open() || now - settled_at_ < quantum_ / 2) return;
  settled_at_ = now;
  simulation_.activity();
  wiretap_.settle(now - std::min(now, Simulation::kLongestLag));
}

void RegionTap::finished(const Outcome& /*outcome*/) { close(); }

void RegionTap::open() {
  opened_at_ = settled_at_ = simulation_.now();
  wiretap_.open(opened_at_);
}

void RegionTap::close() {
  if (is_open()) wiretap_.close(simulation_.now());
}

}  // namespace ringvp
