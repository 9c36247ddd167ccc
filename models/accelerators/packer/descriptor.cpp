#include "models/accelerators/packer/calibration.h"
#include "models/accelerators/packer/packer.h"

namespace ringvp::models {
namespace {

// It keeps pace with the multiplier, whose ports to polynomial RAM it shares.
unsigned packer_lanes(const Parameters& parameters) {
  return std::min(parameters.keys.number("multiplier.lanes", 1), FieldPacker::kMostLanes);
}

std::vector<CalibrationCase> packer_cases(const Parameters& parameters) {
  std::vector cases = {field_packer_case(parameters.ring, packer_lanes(parameters))};
  if (parameters.needs.signs) cases.push_back(hint_coder_case());
  return cases;
}

}  // namespace

BlockDescriptor describe_packer() {
  return {
      .device = regs::packer::device(),
      .is_wanted =
          [](const Parameters& parameters) { return parameters.needs.blocks.contains("packer"); },
      .make =
          [](const BlockContext& context) {
            return make_block<Packer>(context, packer_lanes(context.parameters));
          },
      .twin = {{.of_design = packer_cases, .grid = packer_grid}},
  };
}

}  // namespace ringvp::models
