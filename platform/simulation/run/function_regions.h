#pragma once

#include <map>
#include <set>
#include <string>

#include "platform/simulation/run/regions.h"

namespace ringvp::platform {

// Makes regions of functions: from the first instruction until the outermost call on that stack has
// returned.
class FunctionRegions : public RunObserver {
 public:
  FunctionRegions(Simulation& simulation, Stacks& stacks, Regions& regions)
      : simulation_(simulation), stacks_(stacks), regions_(regions) {}

  void add(const std::string& name, const std::vector<std::uint32_t>& entries);
  [[nodiscard]] bool watches(const std::string& name) const { return functions_.contains(name); }
  void reached(std::uint32_t pc) override;
  void was_reset() override;

 private:
  struct Call {
    std::uint32_t return_address;
    std::uint32_t stack;

    // Whether that is a recursion or a loop. If not, this call was left by a long jump.
    [[nodiscard]] bool holds(const Call& later) const {
      return later.stack < stack ||
             (later.stack == stack && later.return_address == return_address);
    }
  };
  struct Watched {
    std::set<std::uint32_t> entries;  // the compiler may have made copies
    std::map<std::shared_ptr<Stack>, Call> calls;
  };

  Simulation& simulation_;
  Stacks& stacks_;
  Regions& regions_;
  std::map<std::string, Watched> functions_;
};

}  // namespace ringvp::platform
