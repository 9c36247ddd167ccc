#include <fmt/format.h>
#include "models/accelerators/multiplier/calibration.h"
#include "models/accelerators/multiplier/multiplier.h"

namespace ringvp::models {
namespace {

const MultiplierKind& kind_in(const KeyValues& values) {
  return multiplier_kind(values.word("multiplier.kind"));
}

std::optional<Fixed> unless_signed(const KeyValues& values) {
  if (auto fixed = unless_accelerated(values)) return fixed;
  const MultiplierKind& kind = kind_in(values);
  if (kind.small == SmallFormat::Kind::sign_magnitude) return std::nullopt;
  return Fixed{
      fmt::format("the {} multiplier has no sign-magnitude operand; signed has", kind.name)};
}

std::optional<Fixed> unless_it_has_lanes(const KeyValues& values) {
  if (auto fixed = unless_accelerated(values)) return fixed;
  const MultiplierKind& kind = kind_in(values);
  if (kind.has_lanes) return std::nullopt;
  return Fixed{fmt::format("the {} multiplier has no choice of lanes", kind.name)};
}

std::vector<Key> multiplier_keys() {
  std::vector<std::string> kinds;
  for (const MultiplierKind& kind : multiplier_kinds()) kinds.emplace_back(kind.name);
  return {
      {.name = "multiplier.kind",
       .type = Key::Type::choice,
       .help = "The multiplier's architecture.",
       .fallback = "schoolbook",
       .choices = kinds,
       .fixed = unless_accelerated},
      {.name = "multiplier.magnitude_bits",
       .type = Key::Type::integer,
       .help =
           "The width of the signed multiplier's small operand. Follows the sampler's unless set.",
       .min = 1,
       .max = 15,
       .fixed = unless_signed,
       .derive =
           [](const KeyValues& values) { return values.number("sampler.magnitude_bits", 1); }},
      {.name = "multiplier.lanes",
       .type = Key::Type::power_of_two,
       .help = "Parallel MACs, at most n; or the butterflies of ntt, at most 32 and n/2.",
       .fallback = 1,
       .min = 1,
       .max = 1024,
       .fixed = unless_it_has_lanes},
  };
}

std::optional<std::string> multiplier_refusal(const Parameters& parameters) {
  const MultiplierConfig config = multiplier_config(parameters);
  const Ring ring = config.ring;
  if (config.lanes > ring.n) {
    return fmt::format("multiplier.lanes = {} is more than ring.n = {}", config.lanes, ring.n);
  }
  const MultiplierKind& kind = multiplier_kind(config.kind);
  if (auto reason = kind.refusal != nullptr ? kind.refusal(config) : std::nullopt) return reason;

  const Distribution noise = distribution_of(parameters.noise);
  const SmallFormat small = parameters.small;
  if (noise.max() <= small.max(ring) && noise.min >= small.min(ring)) return std::nullopt;
  return fmt::format(
      "the {} multiplier is narrower than its noise: it holds {} to {}, and the sampler gives {} "
      "to {}. {}",
      kind.name, small.min(ring), small.max(ring), noise.min, noise.max(),
      small.kind == SmallFormat::Kind::bit
          ? "Set sampler.kind = \"binary\", or choose another multiplier.kind"
          : "Raise multiplier.magnitude_bits, or lower sampler.magnitude_bits");
}

SmallFormat small_format_of(const Parameters& parameters) {
  return {kind_in(parameters.keys).small, parameters.keys.number("multiplier.magnitude_bits")};
}

}  // namespace

MultiplierConfig multiplier_config(const Parameters& parameters) {
  const KeyValues& keys = parameters.keys;
  return {parameters.ring, keys.word("multiplier.kind"), keys.number("multiplier.magnitude_bits"),
          keys.number("multiplier.lanes", 1), parameters.needs.point_size};
}

BlockDescriptor describe_multiplier() {
  return {
      .device = regs::multiplier::device(),
      .keys = multiplier_keys(),
      .is_wanted =
          [](const Parameters& parameters) {
            return parameters.needs.blocks.contains("multiplier");
          },
      .refusal = multiplier_refusal,
      .small_format = small_format_of,
      .make =
          [](const BlockContext& context) {
            return make_block<Multiplier>(context, multiplier_config(context.parameters));
          },
      .twin = {{.of_design =
                    [](const Parameters& parameters) {
                      return narrowed_cases(multiplier_config(parameters), multiplier_case);
                    },
                .grid = multiplier_grid,
                .comes_first = true}},
  };
}

}  // namespace ringvp::models
