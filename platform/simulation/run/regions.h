#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/cpu/instruction.h"
#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// Measures each execution of each region, and tells the observers of their edges.
class Regions {
 public:
  static constexpr std::size_t kLongestName = 64;
  static constexpr std::size_t kMostRegions = 4096;
  static constexpr std::size_t kLargestAttachment = 1 << 20;

  Regions(Simulation& simulation, const std::vector<RunObserver*>& observers)
      : simulation_(simulation), observers_(observers) {}

  void marker(models::Marker marker, std::uint32_t address);
  // For a function's outermost call. They do nothing once a marker has had that name.
  void enter_function(const std::string& name);
  void leave_function(const std::string& name);
  // Drops what is open. `finish` also warns of it.
  void drop_all();
  std::vector<RegionTotals> finish();

 private:
  struct Region {
    RegionTotals totals;
    bool marked = false;
    std::uint64_t depth = 0;
    traces::Activity at_begin;
  };

  std::optional<std::string> name_at(std::uint32_t address);
  Region* find(const std::string& name);
  void begin(Region& region);
  void end(Region& region);
  void drop(Region& region);
  void attach(std::uint32_t address);

  Simulation& simulation_;
  const std::vector<RunObserver*>& observers_;
  std::map<std::string, Region> regions_;
  std::vector<Region*> order_;
};

}  // namespace ringvp::platform
