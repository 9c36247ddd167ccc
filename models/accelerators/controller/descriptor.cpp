#include <fmt/format.h>
#include "models/accelerators/controller/controller.h"

namespace ringvp::models {
namespace {

constexpr const char* kSharesKey = "controller.shares";

std::optional<Fixed> unless_offloaded(const KeyValues& values) {
  if (values.word("scheme.partition") == "offload") return std::nullopt;
  return Fixed{"only the offload partition has a controller", 1};
}

std::optional<Fixed> without_a_controller(const KeyValues& values) {
  const std::optional<Fixed> fixed = unless_offloaded(values);
  return fixed ? std::optional(Fixed{fixed->reason}) : std::nullopt;
}

std::optional<std::string> controller_refusal(const Parameters& parameters) {
  if (parameters.keys.number(kSharesKey) == 1) return std::nullopt;
  if (parameters.small.kind != SmallFormat::Kind::residue) {
    return fmt::format(
        "controller.shares = 2 needs a full-width multiplier, since a share is any value below q, "
        "and {} is narrow: choose multiplier.kind schoolbook, fft or ntt",
        parameters.keys.word("multiplier.kind"));
  }
  if (parameters.needs.blocks.contains("sampler")) return std::nullopt;
  return "controller.shares = 2 needs the sampler for its masks: set scheme.accelerate = \"all\"";
}

std::vector<RtlConstant> controller_constants(const Parameters& parameters) {
  return {RtlConstant::flag("CONTROLLER_RUNS_LWE", !parameters.needs.separate_transforms)};
}

LogicSize controller_size(const Parameters& parameters, SlotShape /*slots*/) {
  const unsigned beat = parameters.bus_width_bits;
  const bool lists = parameters.needs.has_byte_slots(),
             masks = parameters.keys.number(kSharesKey) == 2;
  const unsigned of_lwe = parameters.needs.separate_transforms ? 0 : 3000 + 10 * parameters.ring.n;
  return {"controller_block", beat + (lists ? 200 : 40),
          1000 + 20 * beat + of_lwe + (lists ? 15000 : 0) + (lists || masks ? 160 * beat : 0)};
}

}  // namespace

BlockDescriptor describe_controller() {
  return {
      .device = regs::controller::device(),
      .keys = {{.name = kSharesKey,
                .type = Key::Type::integer,
                .help = "With 2, the controller decrypts with a masked secret.",
                .fallback = 1,
                .min = 1,
                .max = 2,
                .fixed = unless_offloaded},
               {.name = "controller.lists",
                .type = Key::Type::flag,
                .help = "Whether the controller runs command lists, and the chip has the packer. "
                        "Offloaded ML-KEM and ML-DSA always do.",
                .fallback = false,
                .fixed = without_a_controller}},
      .is_wanted =
          [](const Parameters& parameters) {
            return parameters.needs.blocks.contains("controller");
          },
      .refusal = controller_refusal,
      .has_dma = true,
      .make =
          [](const BlockContext& context) {
            return make_block<Controller>(context, context.parameters.keys.number(kSharesKey));
          },
      .rtl = {{.constants = controller_constants, .size = controller_size}},
  };
}

}  // namespace ringvp::models
