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
  for (auto& [name, function] : functions_) function.calls.clear();
}

void FunctionRegions::reached(std::uint32_t pc) {
  models::Core& core = simulation_.core();
  const Call here{core.x(1), core.x(models::kStackPointer)};
  for (auto& [name, function] : functions_) {
    const auto returns = [&](const auto& open) {
      return pc == open.second.return_address && here.stack == open.second.stack;
    };
    if (std::erase_if(function.calls, returns) != 0) regions_.leave_function(name);
  }
  for (auto& [name, function] : functions_) {
    if (!function.entries.contains(pc)) continue;
    const auto [call, is_first] = function.calls.try_emplace(stacks_.current(), here);
    if (!is_first && call->second.holds(here)) continue;
    call->second = here;
    core.add_stop(here.return_address);
    regions_.enter_function(name);
  }
}

}  // namespace ringvp::platform
