#include "platform/simulation/run/function_regions.h"

#include "models/cpu/core.h"

namespace ringvp::platform {

void FunctionRegions::add(const std::string& name, const std::vector<std::uint32_t>& entries) {
  for (const std::uint32_t entry : entries) {
    functions_[name].entries.insert(entry);
    simulation_.core().add_stop(entry);
  }
}

void FunctionRegions::was_reset() {
  for (auto& [name, function] : functions_) function.call.reset();
}

void FunctionRegions::reached(std::uint32_t pc) {
  models::Core& core = simulation_.core();
  const Call here{core.x(1), core.x(2)};
  for (auto& [name, function] : functions_) {
    if (function.call && pc == function.call->return_address &&
        here.stack == function.call->stack) {
      function.call.reset();
      regions_.leave_function(name);
    }
  }
  for (auto& [name, function] : functions_) {
    if (!function.entries.contains(pc) || (function.call && function.call->holds(here))) continue;
    function.call = here;
    core.add_stop(here.return_address);
    regions_.enter_function(name);
  }
}

}  // namespace ringvp::platform
