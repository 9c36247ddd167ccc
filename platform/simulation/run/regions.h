#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/cpu/instruction.h"
#include "platform/simulation/run/stacks.h"

namespace ringvp::platform {

// Measures each execution of each region, and tells the observers of their edges. Each stack may
// have an execution open, of which the observers hear of one at a time.
class Regions {
 public:
  static constexpr std::size_t kLongestName = 64;
  static constexpr std::size_t kMostRegions = 4096;
  static constexpr std::size_t kLargestAttachment = 1 << 20;

  Regions(Simulation& simulation, Stacks& stacks, const std::vector<RunObserver*>& observers)
      : simulation_(simulation), stacks_(stacks), observers_(observers) {}

  void marker(models::Marker marker, std::uint32_t address);
  // For a function's outermost call on a stack. They do nothing once a marker has had that name.
  void enter_function(const std::string& name);
  void leave_function(const std::string& name);
  // Drops what is open. `finish` also warns of it.
  void drop_all();
  std::vector<RegionTotals> finish();

 private:
  struct Execution {
    std::shared_ptr<Stack> stack;  // or null
    std::list<std::uint32_t>::iterator mark;
    std::uint64_t depth = 1;  // A region may begin again inside itself.
    bool is_observed = false;
    traces::Activity at_begin;
  };
  using Executions = std::vector<Execution>;
  struct Region {
    RegionTotals totals;
    bool marked = false;
    Executions open;  // The oldest comes first.
  };

  std::optional<std::string> name_at(std::uint32_t address);
  Region* find(const std::string& name);
  void begin(Region& region);
  Executions::iterator on_this_stack(Region& region);
  // Removes it from the open ones, and gives how deep its stack went.
  std::uint32_t close(Region& region, Executions::iterator execution);
  void end(Region& region, Executions::iterator execution);
  void drop(Region& region, Executions::iterator execution);
  void drop(Region& region);
  void stop_observing(const Region& region, Execution& execution);
  void attach(std::uint32_t address);

  Simulation& simulation_;
  Stacks& stacks_;
  const std::vector<RunObserver*>& observers_;
  std::map<std::string, Region> regions_;
  std::vector<Region*> order_;
};

}  // namespace ringvp::platform
