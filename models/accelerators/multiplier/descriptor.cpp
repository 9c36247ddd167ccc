#include <fmt/format.h>
#include "models/accelerators/multiplier/calibration.h"
#include "models/accelerators/multiplier/datapaths/roots.h"
#include "models/accelerators/multiplier/multiplier.h"

namespace ringvp::models {
namespace {

constexpr const char* kUsers = "user's";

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

std::vector<RtlConstant> multiplier_constants(const Parameters& parameters,
                                              const MultiplierConfig& config) {
  const unsigned points = config.ring.n / config.point_size;
  RtlConstant powers{"MULTIPLIER_ROOTS", config.ring.bits(), {0}};
  if (config.kind == "ntt" || config.kind == "fft") {
    const Roots roots(points, config.ring.q);
    powers.values.resize(2 * points);
    for (int i = 0; Coefficient& power : powers.values) power = roots.power(i++);
  }
  return {RtlConstant::flag("MULTIPLIER_IS_NTT", config.kind == "ntt"),
          RtlConstant::flag("MULTIPLIER_IS_FFT", config.kind == "fft"),
          RtlConstant::flag("MULTIPLIER_IS_USERS", config.kind == kUsers),
          RtlConstant::flag("MULTIPLIER_ROTATES", config.kind == "binary-shift"),
          RtlConstant::flag("MULTIPLIER_HAS_TRANSFORMS", parameters.needs.separate_transforms),
          RtlConstant::number("MULTIPLIER_LANES", config.lanes),
          RtlConstant::number("MULTIPLIER_POINT_SIZE", config.point_size),
          powers};
}

LogicSize multiplier_size(const Parameters& parameters, const MultiplierConfig& config,
                          SlotShape slots) {
  const auto [n, q] = config.ring;
  const unsigned bits = config.ring.bits(), row = config.lanes * bits;
  if (config.kind == "fft")
    return {"fft_multiplier", n * bits, 600 + 2 * slots.port_gates + 30 * n * bits};
  const unsigned ports = 600 + 5 * slots.port_gates + 4 * row * std::bit_width(config.lanes);
  if (config.kind == "ntt") return {"ntt_multiplier", 5 * row + 30, ports + 60 * row + n * bits};
  return {"serial_multiplier", bits + config.lanes * (parameters.small.bits(config.ring) + 8),
          ports};
}

std::vector<std::string> multiplier_path(const MultiplierConfig& config, const std::string& twin,
                                         unsigned number) {
  if (config.kind == kUsers) return {"serial.unit", "users.wrapper", "core"};
  if (twin != "butterfly")
    return {"serial.unit", twin == "mac_multiplier" ? "mac.core" : "binary.core"};
  return {config.kind + ".unit", fmt::format("lane[{}].core", number)};
}

std::optional<std::string> multiplier_rtl_refusal(const MultiplierConfig& config) {
  constexpr std::array kWithRtl = {"schoolbook", "signed", "binary", "binary-shift",
                                   "fft",        "ntt",    kUsers};
  if (std::ranges::count(kWithRtl, config.kind) == 0)
    return fmt::format("multiplier_block.sv has no {} multiplier", config.kind);
  // Where the lanes' window of B wraps round, two of them would need the same bank.
  const unsigned n = config.ring.n;
  if (n % config.lanes == 0) return std::nullopt;
  return fmt::format("multiplier.lanes must divide ring.n = {}, as {} does and {} does not", n,
                     1U << std::countr_zero(n), config.lanes);
}

}  // namespace

MultiplierConfig multiplier_config(const Parameters& parameters) {
  const KeyValues& keys = parameters.keys;
  return {parameters.ring, keys.word("multiplier.kind"), keys.number("multiplier.magnitude_bits"),
          keys.number("multiplier.lanes", 1), parameters.needs.point_size};
}

BlockDescriptor::Rtl multiplier_rtl(bool is_users) {
  const auto config_of = [is_users](const Parameters& parameters) {
    MultiplierConfig config = multiplier_config(parameters);
    if (is_users) config.kind = kUsers;
    return config;
  };
  return {
      .constants =
          [=](const Parameters& chip) { return multiplier_constants(chip, config_of(chip)); },
      .size = [=](const Parameters& chip,
                  SlotShape slots) { return multiplier_size(chip, config_of(chip), slots); },
      .path = [=](const Parameters& chip, const std::string& twin,
                  unsigned number) { return multiplier_path(config_of(chip), twin, number); },
      .refusal = [=](const Parameters& chip) { return multiplier_rtl_refusal(config_of(chip)); }};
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
            const MultiplierConfig config = multiplier_config(context.parameters);
            return make_block<Multiplier>(context, multiplier_kind(config.kind).make(config));
          },
      .twin = {{.of_design =
                    [](const Parameters& parameters) {
                      return narrowed_cases(multiplier_config(parameters), multiplier_case);
                    },
                .grid = multiplier_grid,
                .comes_first = true}},
      .rtl = multiplier_rtl(false),
      .socket = &multiplier_socket,
  };
}

}  // namespace ringvp::models
