#include "platform/workflows/calibration/cases.h"

#include <algorithm>
#include "models/subsystem/bundled_blocks.h"

namespace ringvp::platform {
namespace {

template <typename CasesOf>
std::vector<models::CalibrationCase> collect(std::vector<models::BlockDescriptor> blocks,
                                             CasesOf cases_of_twin) {
  std::erase_if(blocks, [](const models::BlockDescriptor& block) { return !block.twin; });
  std::ranges::stable_partition(blocks, [](const auto& block) { return block.twin->comes_first; });
  std::vector<models::CalibrationCase> cases;
  for (const models::BlockDescriptor& block : blocks) {
    for (models::CalibrationCase& one : cases_of_twin(*block.twin)) {
      one.block = block.device.name;
      cases.push_back(std::move(one));
    }
  }
  return cases;
}

}  // namespace

std::vector<models::CalibrationCase> cases_of(const Design& design) {
  return collect(design.blocks, [&](const auto& twin) { return twin.of_design(design); });
}

std::vector<models::CalibrationCase> calibration_grid() {
  return collect(models::bundled_blocks(), [](const auto& twin) { return twin.grid(); });
}

}  // namespace ringvp::platform
