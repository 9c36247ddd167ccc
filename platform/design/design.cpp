#include "platform/design/design.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "platform/base/input_error.h"
#include "platform/design/keys.h"

namespace ringvp {
namespace {

struct Resolution {
  Values values;
  std::map<std::string, std::string> refused;  // keys whose given value was dropped, and why
};

Resolution resolve_keys(const Values& given) {
  Resolution result;
  for (const Key& key : design_keys()) {
    const auto found = given.find(key.name);
    std::optional<Value> value = found == given.end() ? key.fallback : found->second;
    if (const auto fixed = key.fixed != nullptr ? key.fixed(result.values) : std::nullopt) {
      if (found != given.end() && value != fixed->value) result.refused[key.name] = fixed->reason;
      value = fixed->value;
    } else if (!value) {
      value = key.derive(result.values);
    }
    if (value) result.values[key.name] = *value;
  }
  return result;
}

// A sampler that has a lane for each coefficient keeps that when a later layer makes n smaller.
void fit_inherited_lanes(Values& given, const Settings& layer) {
  const auto n = std::ranges::find(layer, "ring.n", &Setting::key);
  const auto lanes = given.find("sampler.lanes");
  if (n == layer.end() || lanes == given.end()) return;
  const auto most = std::bit_floor(static_cast<std::uint32_t>(std::get<std::int64_t>(n->value)));
  lanes->second = std::min<std::int64_t>(std::get<std::int64_t>(lanes->second), most);
}

// A key that a later layer makes useless was merely inherited. One that is useless both where it
// was set and in the end is a mistake.
Values merge(const std::vector<Settings>& layers) {
  Values given;
  std::map<std::string, std::string> suspects;
  Resolution resolution = resolve_keys(given);
  for (const Settings& layer : layers) {
    fit_inherited_lanes(given, layer);
    for (const Setting& setting : layer) given[setting.key] = setting.value;
    resolution = resolve_keys(given);
    for (const Setting& setting : layer) {
      suspects.erase(setting.key);
      if (resolution.refused.contains(setting.key)) suspects[setting.key] = setting.origin;
    }
  }
  for (const auto& [key, origin] : suspects) {
    if (resolution.refused.contains(key)) {
      throw InputError("{}: {} = {} cannot be used: {}", origin, key, toml_text(given[key]),
                       resolution.refused[key]);
    }
  }
  return resolution.values;
}

unsigned number(const Values& values, std::string_view key, unsigned absent = 0) {
  const auto found = values.find(key);
  return found == values.end() ? absent : std::get<std::int64_t>(found->second);
}

std::string word(const Values& values, std::string_view key) {
  const auto found = values.find(key);
  return found == values.end() ? "" : std::get<std::string>(found->second);
}

Noise noise_of(const Design& design, const Values& values) {
  const auto kind = choice_of<NoiseKind>(values, "sampler.kind");
  if (design.scheme == Scheme::ml_kem) return {kind, std::sqrt(design.rank == 2 ? 1.5 : 1.0), 2};
  if (kind == NoiseKind::binary) return {kind, 0.5, 1};
  return {kind, std::get<double>(values.at("sampler.sigma")),
          number(values, "sampler.magnitude_bits")};
}

Hardware hardware_of(const Design& design, const Values& values) {
  Hardware hardware{.ring = design.ring,
                    .bus_width_bits = number(values, "bus.width_bits"),
                    .ram_wait_states = number(values, "ram.wait_states")};
  if (design.partition == Partition::software) return hardware;
  const bool ml_kem = design.scheme == Scheme::ml_kem;
  hardware.multiplier = {design.ring, word(values, "multiplier.kind"),
                         number(values, "multiplier.magnitude_bits"),
                         number(values, "multiplier.lanes", 1), ml_kem};
  if (word(values, "scheme.accelerate") == "all") {
    const bool lfsr = word(values, "sampler.generator") == "lfsr";
    hardware.sampler = {design.ring, design.noise,
                        lfsr ? GeneratorKind::lfsr : GeneratorKind::trivium,
                        number(values, "sampler.lanes"), ml_kem};
  }
  hardware.keccak_rounds_per_cycle = number(values, "keccak.rounds_per_cycle");
  hardware.controller = design.partition == Partition::offload;
  hardware.shares = number(values, "controller.shares");
  hardware.binary_noise = design.noise.kind == NoiseKind::binary;
  hardware.wide_slots = ml_kem ? 2 * design.rank + 4 : hardware.sampler ? 4 : 2;
  hardware.small_slots = ml_kem ? 0 : hardware.sampler ? 3 : 1;
  hardware.small = {multiplier_kind(hardware.multiplier->kind).small,
                    hardware.multiplier->magnitude_bits};
  return hardware;
}

void check_scheme(const Design& design) {
  if (design.scheme == Scheme::matrix_lwe && design.partition != Partition::software) {
    throw InputError("matrix-lwe has no accelerator: set scheme.partition = \"software\"");
  }
  if (design.scheme == Scheme::ml_kem && design.partition == Partition::offload) {
    throw InputError(
        "the controller cannot run ML-KEM: set scheme.partition to assisted or software");
  }
}

void check_noise(const Design& design) {
  const Distribution noise = distribution_of(design.noise);
  const Ring ring = design.ring;
  if (2 * noise.max() >= static_cast<int>(ring.q)) {
    throw InputError(
        "noise reaches {}, which wraps round ring.q = {}: raise ring.q, or lower sampler.sigma or "
        "sampler.magnitude_bits",
        noise.max(), ring.q);
  }
  const Hardware& hardware = design.hardware;
  if (!hardware.multiplier) return;
  if (noise.max() > hardware.small.max(ring) || noise.min < hardware.small.min(ring)) {
    throw InputError(
        "the {} multiplier is narrower than its noise: it holds {} to {}, and the sampler gives {} "
        "to {}. {}",
        hardware.multiplier->kind, hardware.small.min(ring), hardware.small.max(ring), noise.min,
        noise.max(),
        hardware.small.kind == SmallFormat::Kind::bit
            ? "Set sampler.kind = \"binary\", or choose another multiplier.kind"
            : "Raise multiplier.magnitude_bits, or lower sampler.magnitude_bits");
  }
  if (hardware.sampler && design.noise.kind >= NoiseKind::rejection) {
    throw InputError(
        "only firmware has the rejection and devroye samplers: set sampler.kind to cdt, binomial, "
        "table or binary, or scheme.partition = \"software\"");
  }
}

void check_blocks(const Hardware& hardware) {
  if (!hardware.multiplier) return;
  const MultiplierConfig& multiplier = *hardware.multiplier;
  const unsigned n = hardware.ring.n;
  if (multiplier.lanes > n) {
    throw InputError("multiplier.lanes = {} is more than ring.n = {}", multiplier.lanes, n);
  }
  if (hardware.sampler && hardware.sampler->lanes > n) {
    throw InputError("sampler.lanes = {} is more than ring.n = {}", hardware.sampler->lanes, n);
  }
  const MultiplierKind& kind = multiplier_kind(multiplier.kind);
  if (const auto reason = kind.refusal != nullptr ? kind.refusal(multiplier) : std::nullopt) {
    throw InputError("{}", *reason);
  }
  if (hardware.shares == 2 && kind.small != SmallFormat::Kind::residue) {
    throw InputError(
        "controller.shares = 2 needs a full-width multiplier, since a share is any value below q, "
        "and {} is narrow: choose multiplier.kind schoolbook, fft or ntt",
        kind.name);
  }
  if (hardware.shares == 2 && !hardware.sampler) {
    throw InputError(
        "controller.shares = 2 needs the sampler for its masks: set scheme.accelerate = \"all\"");
  }
}

}  // namespace

Design resolve(const DesignSource& source, const Settings& overrides) {
  Design design{.name = source.name};
  for (const Setting& given : overrides) {
    const Setting setting = checked(given);
    std::erase_if(design.settings, [&](const Setting& old) { return old.key == setting.key; });
    design.settings.push_back(setting);
  }
  std::vector<Settings> layers = source.layers;
  layers.push_back(design.settings);
  const Values values = merge(layers);
  for (const Key& key : design_keys()) {
    if (values.contains(key.name)) design.values.push_back({key.name, values.at(key.name)});
  }

  design.scheme = choice_of<Scheme>(values, "scheme.kind");
  design.rank = number(values, "scheme.rank");
  design.partition = choice_of<Partition>(values, "scheme.partition");
  design.ring = {number(values, "ring.n"), number(values, "ring.q")};
  design.noise = noise_of(design, values);
  design.hardware = hardware_of(design, values);
  design.polyram_of_flops = word(values, "polyram.kind") == "flops";
  design.ram_kib = number(values, "ram.kib");
  design.clock_mhz = std::get<double>(values.at("clock.mhz"));
  design.clock_gating = std::get<bool>(values.at("clock.gating"));
  design.technology = word(values, "energy.technology");

  check_scheme(design);
  check_blocks(design.hardware);
  check_noise(design);
  if (!design.hardware.controller && design.hardware.bus_width_bits != Hardware().bus_width_bits) {
    design.warnings.push_back(fmt::format(
        "bus.width_bits = {} has no effect: only the controller's DMA moves more than a word at a "
        "time, and this design has no controller",
        design.hardware.bus_width_bits));
  }
  return design;
}

std::string to_toml(const Design& design) {
  std::string text;
  std::string table;
  for (const Setting& setting : design.values) {
    const std::size_t dot = setting.key.find('.');
    if (setting.key.compare(0, dot, table) != 0) {
      table = setting.key.substr(0, dot);
      text += fmt::format("{}[{}]\n", text.empty() ? "" : "\n", table);
    }
    text += fmt::format("{} = {}\n", setting.key.substr(dot + 1), toml_text(setting.value));
  }
  return text;
}

}  // namespace ringvp
