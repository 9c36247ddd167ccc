#include "platform/workflows/calibration/cases.h"

#include <algorithm>
#include "models/subsystem/bundled_blocks.h"
#include "platform/workflows/export/rtl_sources.h"

namespace ringvp::platform {
namespace {

template <typename CasesOf>
std::vector<models::CalibrationCase> collect(std::vector<models::BlockDescriptor> blocks,
                                             CasesOf cases_of_twin) {
  std::erase_if(blocks, [](const models::BlockDescriptor& block) { return !block.twin; });
  std::stable_partition(blocks.begin(), blocks.end(),
                        [](const auto& block) { return block.twin->comes_first; });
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

Design for_whole_calibration(const Design& design) {
  Design whole = exportable(design);
  whole.clock_gating = true;
  whole.ram_wait_states = 0;
  whole.flash = {};
  return whole;
}

std::vector<Design> subsystem_grid() {
  const std::vector<std::vector<std::string>> points = {
      {"schoolbook", "ring.n=64"},
      {"approx-3", "ring.n=32"},
      {"binary-256", "ring.n=64"},
      {"signed-dual", "ring.n=128", "bus.width_bits=64"},
      {"approx-2", "multiplier.lanes=4"},
      {"schoolbook", "ring.n=64", "multiplier.lanes=8", "sampler.lanes=2", "bus.width_bits=128"},
      {"ntt-256"},
      {"ntt-256", "ring.n=64", "multiplier.lanes=2", "controller.shares=2"},
      {"fft-128", "ring.n=16"},
      {"fft-256", "ring.n=32"},
      {"ml-kem-768"},
      {"ml-kem-512", "scheme.partition=offload", "multiplier.lanes=4", "sampler.lanes=4",
       "bus.width_bits=64"},
      {"ml-dsa-44"}};
  std::vector<Design> designs;
  for (const std::vector<std::string>& point : points) {
    Settings settings;
    for (const std::string& text : std::span(point).subspan(1))
      settings.push_back(parse_setting(text));
    designs.push_back(for_whole_calibration(resolve(read_design(point[0]), settings)));
  }
  return designs;
}

}  // namespace ringvp::platform
