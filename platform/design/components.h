#pragma once

#include <string>
#include <vector>
#include "models/subsystem/bundled_blocks.h"

namespace ringvp::platform {

// These are the components that are no accelerators. Each accelerator is one under its own name.
namespace component {
inline constexpr const char* kCpu = "cpu";
inline constexpr const char* kRam = "ram";
inline constexpr const char* kFlash = "flash";
inline constexpr const char* kBus = "bus";
inline constexpr const char* kPolyRam = "polyram";
inline constexpr const char* kPower = "power";
}  // namespace component

// All that a design made of bundled blocks can have.
inline std::vector<std::string> bundled_components() {
  std::vector<std::string> names = {component::kCpu, component::kRam,     component::kFlash,
                                    component::kBus, component::kPolyRam, component::kPower};
  for (const models::BlockDescriptor& block : models::bundled_blocks())
    names.push_back(block.device.name);
  return names;
}

}  // namespace ringvp::platform
