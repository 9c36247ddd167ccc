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

std::vector<RtlConstant> packer_constants(const Parameters& parameters) {
  return {RtlConstant::number("PACKER_LANES", packer_lanes(parameters))};
}

LogicSize packer_size(const Parameters& parameters, SlotShape slots) {
  return {
      "packer_block", packer_lanes(parameters) * parameters.ring.bits() + 32,
      1500 + (parameters.needs.signs ? 3 : 2) * slots.port_gates + 20 * parameters.bus_width_bits};
}

std::vector<std::string> packer_path(const Parameters& /*parameters*/, const std::string& twin,
                                     unsigned /*number*/) {
  if (twin == "hint_coder") return {"hints.unit", "core"};
  return {"core"};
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
      .rtl = {{.constants = packer_constants, .size = packer_size, .path = packer_path}},
  };
}

}  // namespace ringvp::models
