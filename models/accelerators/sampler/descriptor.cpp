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

std::vector<RtlConstant> sampler_constants(const Parameters& parameters) {
  const auto [own, fed] = sampler_parts(parameters);
  std::map<std::string, unsigned> of_twin;
  if (own) of_twin = make_sampler(*own)->declaration().parameters;
  std::vector constants = {RtlConstant::flag("SAMPLER_HAS_GENERATOR", own && !own->takes_stream()),
                           RtlConstant::flag("SAMPLER_HAS_STREAM", own && own->takes_stream()),
                           RtlConstant::flag("SAMPLER_TRIVIUM", of_twin["TRIVIUM"] != 0),
                           RtlConstant::number("SAMPLER_FED_LANES", fed ? fed->lanes : 0)};
  for (const std::string name : {"LANES", "MAGNITUDE_BITS", "ENTRIES", "K"})
    constants.push_back(RtlConstant::number("SAMPLER_" + name, std::max(1U, of_twin[name])));
  return constants;
}

LogicSize sampler_size(const Parameters& parameters, SlotShape slots) {
  const auto [own, fed] = sampler_parts(parameters);
  const unsigned ports = (own ? 1 : 0) + (fed ? 1 : 0) + (parameters.needs.signs ? 1 : 0);
  const unsigned stored_bits = !own ? 0 : own->takes_stream() ? 1536 : 160;
  const unsigned lanes = own ? own->lanes : fed->lanes;
  return {"sampler_block", lanes * parameters.ring.bits() + 10,
          600 + ports * slots.port_gates + 10 * stored_bits};
}

std::vector<std::string> sampler_path(const Parameters& /*parameters*/, const std::string& twin,
                                      unsigned /*number*/) {
  if (twin == "sponge_sampler") return {"fed.unit", "core"};
  if (twin == "stream_sampler") return {"streamed.unit", "core"};
  const std::string kind = twin.substr(0, twin.find('_'));
  return {"generated.unit", (kind == "table" ? "ranges" : kind) + ".core"};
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
      .rtl = {{.constants = sampler_constants, .size = sampler_size, .path = sampler_path}},
  };
}

}  // namespace ringvp::models
