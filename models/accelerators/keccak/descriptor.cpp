#include "models/accelerators/keccak/calibration.h"
#include "models/accelerators/keccak/keccak.h"

namespace ringvp::models {
namespace {

constexpr const char* kRoundsKey = "keccak.rounds_per_cycle";

unsigned rounds_of(const Parameters& parameters) { return parameters.keys.number(kRoundsKey); }

// Turning a design into its software partition takes Keccak away with the other blocks, unless it
// is asked for at the same time or later.
std::optional<Fixed> dropped_in_software(const KeyValues& values) {
  const std::optional<Fixed> fixed = unless_accelerated(values);
  if (!fixed) return std::nullopt;
  return Fixed{fixed->reason, 0, true};
}

std::optional<std::string> keccak_refusal(const Parameters& parameters) {
  if (rounds_of(parameters) != 0) return std::nullopt;
  return "in this partition Keccak feeds the sampler: set keccak.rounds_per_cycle to 1 or 2";
}

}  // namespace

BlockDescriptor describe_keccak() {
  return {
      .device = regs::keccak::device(),
      .keys = {{.name = kRoundsKey,
                .type = Key::Type::integer,
                .help = "The speed of the Keccak block; 0 leaves it out. Command lists make it 1 "
                        "unless it is set. The software partition has it only if this is set with "
                        "the partition or after it.",
                .fallback = 0,
                .min = 0,
                .max = 2,
                .fixed = dropped_in_software,
                .derive =
                    [](const KeyValues& values) {
                      return values.flag("controller.lists") ? 1 : 0;
                    }}},
      .is_wanted =
          [](const Parameters& parameters) {
            return rounds_of(parameters) != 0 || parameters.needs.samples_from_sponge;
          },
      .refusal = keccak_refusal,
      .make =
          [](const BlockContext& context) {
            return make_block<Keccak>(context, rounds_of(context.parameters));
          },
      .twin = {{.of_design =
                    [](const Parameters& parameters) {
                      return std::vector{keccak_case(rounds_of(parameters))};
                    },
                .grid = [] { return std::vector{keccak_case(1), keccak_case(2)}; }}},
      .rtl = {{.constants =
                   [](const Parameters& parameters) {
                     return std::vector{
                         RtlConstant::number("KECCAK_ROUNDS", rounds_of(parameters))};
                   },
               .size = [](const Parameters&,
                          SlotShape) { return LogicSize{"keccak_block", 32, 500}; },
               .path = [](const Parameters&, const std::string&,
                          unsigned) { return std::vector<std::string>{"core"}; }}},
  };
}

}  // namespace ringvp::models
