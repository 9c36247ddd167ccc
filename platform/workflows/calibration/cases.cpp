#include "platform/workflows/calibration/cases.h"

#include <algorithm>
#include "models/subsystem/bundled_blocks.h"

namespace ringvp {
namespace {

template <typename CasesOf>
std::vector<CalibrationCase> collect(std::vector<BlockDescriptor> blocks, CasesOf cases_of_twin) {
  std::erase_if(blocks, [](const BlockDescriptor& block) { return !block.twin; });
  std::ranges::stable_partition(blocks, [](const auto& block) { return block.twin->comes_first; });
  std::vector<CalibrationCase> cases;
  for (const BlockDescriptor& block : blocks) {
    for (CalibrationCase& one : cases_of_twin(*block.twin)) {
      one.block = block.device.name;
      cases.push_back(std::move(one));
    }
  }
  return cases;
}

}  // namespace

std::vector<CalibrationCase> cases_of(const Design& design) {
  return collect(design.blocks, [&](const auto& twin) { return twin.of_design(design); });
}

std::vector<CalibrationCase> calibration_grid() {
  return collect(bundled_blocks(), [](const auto& twin) { return twin.grid(); });
}

}  // namespace ringvp
