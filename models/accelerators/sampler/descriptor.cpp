#include <fmt/format.h>
#include "models/accelerators/sampler/calibration.h"
#include "models/accelerators/sampler/sampler.h"
#include "models/accelerators/sampler/sponge_calibration.h"

namespace ringvp::models {
namespace {

SamplerConfig sampler_config(const Parameters& parameters) {
  const bool lfsr = parameters.keys.word("sampler.generator") == "lfsr";
  const GeneratorKind generator = lfsr ? GeneratorKind::lfsr : GeneratorKind::trivium;
  return {parameters.ring, parameters.noise,
          parameters.needs.samples_from_stream ? GeneratorKind::none : generator,
          parameters.keys.number("sampler.lanes")};
}

SamplerParts sampler_parts(const Parameters& parameters) {
  const SamplerConfig config = sampler_config(parameters);
  const BlockNeeds& needs = parameters.needs;
  SamplerParts parts;
  if (!needs.signs) parts.own = config;
  if (needs.samples_from_sponge) {
    parts.fed = {config.ring, std::min(config.lanes, SpongeSamplerConfig::kMostLanes), needs.signs};
  }
  return parts;
}

std::vector<CalibrationCase> sampler_cases(const Parameters& parameters) {
  const auto [own, fed] = sampler_parts(parameters);
  std::vector<CalibrationCase> cases;
  if (own) cases = narrowed_cases(*own, sampler_case);
  if (fed) cases.push_back(sponge_sampler_case(*fed));
  return cases;
}

std::optional<Fixed> unless_sampling(const KeyValues& values) {
  if (values.word("scheme.accelerate") != "decrypt") return unless_accelerated(values);
  return Fixed{"a decrypt-only core has no sampler"};
}

std::optional<std::string> sampler_refusal(const Parameters& parameters) {
  const SamplerConfig config = sampler_config(parameters);
  if (config.lanes > config.ring.n) {
    return fmt::format("sampler.lanes = {} is more than ring.n = {}", config.lanes, config.ring.n);
  }
  if (config.noise.kind == NoiseKind::rejection || config.noise.kind == NoiseKind::devroye) {
    return "only firmware has the rejection and devroye samplers: set sampler.kind to cdt, "
           "binomial, table or binary, or scheme.partition = \"software\"";
  }
  return std::nullopt;
}

}  // namespace

BlockDescriptor describe_sampler() {
  return {
      .device = regs::sampler::device(),
      .keys = {{.name = "sampler.generator",
                .type = Key::Type::choice,
                .help = "The sampler's source of random bits.",
                .fallback = "trivium",
                .choices = {"lfsr", "trivium"},
                .fixed = unless_sampling},
               {.name = "sampler.lanes",
                .type = Key::Type::power_of_two,
                .help = "Samples a cycle; at most n. Of those from Keccak, at most 4 are used.",
                .fallback = 1,
                .min = 1,
                .max = 1024,
                .fixed = unless_sampling,
                .shrinks_with = "ring.n"}},
      .is_wanted =
          [](const Parameters& parameters) { return parameters.needs.blocks.contains("sampler"); },
      .refusal = sampler_refusal,
      .make =
          [](const BlockContext& context) {
            return make_block<Sampler>(context, sampler_parts(context.parameters));
          },
      .twin = {{.of_design = sampler_cases, .grid = sampler_grid}},
  };
}

}  // namespace ringvp::models
