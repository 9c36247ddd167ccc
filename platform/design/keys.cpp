#include "platform/design/keys.h"

#include "models/accelerators/multiplier/datapaths/multiplier_datapath.h"
#include "models/lattice/noise.h"
#include "platform/base/input_error.h"
#include "platform/base/spelling.h"

namespace ringvp {
namespace {

using Type = Key::Type;
using Freedom = std::optional<Fixed>;

bool is(const Values& values, std::string_view key, std::string_view word) {
  const auto found = values.find(key);
  return found != values.end() && std::get<std::string>(found->second) == word;
}

Value whole(std::int64_t number) { return number; }
Value word(const char* text) { return std::string(text); }

Freedom set_by_ml_kem(const Values& values, std::optional<Value> value = std::nullopt) {
  if (!is(values, "scheme.kind", "ml-kem")) return std::nullopt;
  return Fixed{"FIPS 203 settles it for ML-KEM", std::move(value)};
}

Freedom needs_hardware(const Values& values) {
  if (!is(values, "scheme.partition", "software")) return std::nullopt;
  return Fixed{"the software partition has no accelerators"};
}

Freedom needs_sampler(const Values& values) {
  if (is(values, "scheme.accelerate", "decrypt"))
    return Fixed{"a decrypt-only core has no sampler"};
  return needs_hardware(values);
}

Freedom needs_shaped_noise(const Values& values) {
  if (is(values, "sampler.kind", "binary")) return Fixed{"the binary sampler gives plain bits"};
  return set_by_ml_kem(values);
}

const MultiplierKind& multiplier_in(const Values& values) {
  return multiplier_kind(std::get<std::string>(values.at("multiplier.kind")));
}

std::vector<std::string> multiplier_names() {
  std::vector<std::string> names;
  for (const MultiplierKind& kind : multiplier_kinds()) names.emplace_back(kind.name);
  return names;
}

std::vector<Key> make_keys() {
  return {
      {.name = "scheme.kind",
       .type = Type::choice,
       .help = "The scheme. matrix-lwe runs in software only.",
       .fallback = word("ring-lwe"),
       .choices = {"ring-lwe", "matrix-lwe", "ml-kem"}},
      {.name = "scheme.rank",
       .type = Type::integer,
       .help = "ML-KEM's k: 2, 3 and 4 are ML-KEM-512, -768 and -1024.",
       .fallback = whole(3),
       .min = 2,
       .max = 4,
       .fixed = [](const Values& values) -> Freedom {
         if (is(values, "scheme.kind", "ml-kem")) return std::nullopt;
         return Fixed{"only ML-KEM has a rank"};
       }},
      {.name = "scheme.partition",
       .type = Type::choice,
       .help = "Who runs the scheme: firmware alone, firmware with the blocks, or the controller.",
       .fallback = word("offload"),
       .choices = {"software", "assisted", "offload"}},
      {.name = "scheme.accelerate",
       .type = Type::choice,
       .help = "With decrypt, the core has no sampler and less memory; firmware does the rest.",
       .fallback = word("all"),
       .choices = {"all", "decrypt"},
       .fixed = [](const Values& values) -> Freedom {
         if (Freedom fixed = needs_hardware(values)) return fixed;
         if (!is(values, "scheme.kind", "ml-kem")) return std::nullopt;
         return Fixed{"ML-KEM's decapsulation encrypts too", word("all")};
       }},
      {.name = "ring.n",
       .type = Type::integer,
       .help = "Coefficients in a polynomial. fft and ntt need a power of two.",
       .fallback = whole(256),
       .min = 16,
       .max = 1024,
       .step = 8,
       .fixed = [](const Values& values) { return set_by_ml_kem(values, whole(256)); }},
      {.name = "ring.q",
       .type = Type::integer,
       .help = "The modulus. fft and ntt need a prime that is 1 modulo 2n.",
       .fallback = whole(7681),
       .min = 64,
       .max = 65535,
       .fixed = [](const Values& values) { return set_by_ml_kem(values, whole(3329)); }},
      {.name = "sampler.kind",
       .type = Type::choice,
       .help = "How noise is drawn. Only firmware has rejection and devroye.",
       .fallback = word("cdt"),
       .choices = {"cdt", "binomial", "table", "binary", "rejection", "devroye"},
       .fixed = [](const Values& values) { return set_by_ml_kem(values, word("binomial")); }},
      {.name = "sampler.sigma",
       .type = Type::real,
       .help = "The nominal standard deviation. The binomial's k is 2 sigma^2, rounded.",
       .fallback = 4.51,
       .min = 0.5,
       .max = 16,
       .fixed = needs_shaped_noise},
      {.name = "sampler.magnitude_bits",
       .type = Type::integer,
       .help = "A sample keeps its sign and its magnitude modulo 2^bits. Follows sigma unless set.",
       .min = 1,
       .max = 7,
       .fixed = needs_shaped_noise,
       .derive =
           [](const Values& values) {
             return whole(natural_magnitude_bits(choice_of<NoiseKind>(values, "sampler.kind"),
                                                 std::get<double>(values.at("sampler.sigma"))));
           }},
      {.name = "sampler.generator",
       .type = Type::choice,
       .help = "The sampler's source of random bits.",
       .fallback = word("trivium"),
       .choices = {"lfsr", "trivium"},
       .fixed =
           [](const Values& values) {
             const Freedom fixed = needs_sampler(values);
             return fixed ? fixed : set_by_ml_kem(values);
           }},
      {.name = "sampler.lanes",
       .type = Type::power_of_two,
       .help = "Samples a cycle; at most n.",
       .fallback = whole(1),
       .min = 1,
       .max = 1024,
       .fixed = needs_sampler},
      {.name = "multiplier.kind",
       .type = Type::choice,
       .help = "The multiplier's architecture.",
       .fallback = word("schoolbook"),
       .choices = multiplier_names(),
       .fixed =
           [](const Values& values) {
             const Freedom fixed = needs_hardware(values);
             return fixed ? fixed : set_by_ml_kem(values, word("ntt"));
           }},
      {.name = "multiplier.magnitude_bits",
       .type = Type::integer,
       .help = "The width of the signed multiplier's small operand. Follows the sampler's unless "
               "set.",
       .min = 1,
       .max = 15,
       .fixed = [](const Values& values) -> Freedom {
         if (Freedom fixed = needs_hardware(values)) return fixed;
         const MultiplierKind& kind = multiplier_in(values);
         if (kind.small == SmallFormat::Kind::sign_magnitude) return std::nullopt;
         return Fixed{
             fmt::format("the {} multiplier has no sign-magnitude operand; signed has", kind.name)};
       },
       .derive =
           [](const Values& values) {
             const auto bits = values.find("sampler.magnitude_bits");
             return bits == values.end() ? whole(1) : bits->second;
           }},
      {.name = "multiplier.lanes",
       .type = Type::power_of_two,
       .help = "Parallel MACs, at most n; or the butterflies of ntt, at most 32 and n/2.",
       .fallback = whole(1),
       .min = 1,
       .max = 1024,
       .fixed = [](const Values& values) -> Freedom {
         if (Freedom fixed = needs_hardware(values)) return fixed;
         const MultiplierKind& kind = multiplier_in(values);
         if (kind.has_lanes) return std::nullopt;
         return Fixed{fmt::format("the {} multiplier has no choice of lanes", kind.name)};
       }},
      {.name = "controller.shares",
       .type = Type::integer,
       .help = "With 2, the controller decrypts with a masked secret.",
       .fallback = whole(1),
       .min = 1,
       .max = 2,
       .fixed = [](const Values& values) -> Freedom {
         if (is(values, "scheme.partition", "offload")) return std::nullopt;
         return Fixed{"only the offload partition has a controller", whole(1)};
       }},
      {.name = "keccak.rounds_per_cycle",
       .type = Type::integer,
       .help = "The speed of ML-KEM's Keccak block; 0 leaves it out.",
       .fallback = whole(0),
       .min = 0,
       .max = 2,
       .fixed = [](const Values& values) -> Freedom {
         if (const Freedom fixed = needs_hardware(values)) return Fixed{fixed->reason, whole(0)};
         return std::nullopt;
       }},
      {.name = "polyram.kind",
       .type = Type::choice,
       .help = "What polynomial RAM is made of.",
       .fallback = word("sram"),
       .choices = {"sram", "flops"},
       .fixed = needs_hardware},
      {.name = "bus.width_bits",
       .type = Type::power_of_two,
       .help = "What DMA moves in one beat.",
       .fallback = whole(32),
       .min = 32,
       .max = 256},
      {.name = "ram.wait_states",
       .type = Type::integer,
       .help = "Extra cycles for each access to main RAM.",
       .fallback = whole(0),
       .min = 0,
       .max = 64},
      {.name = "ram.kib",
       .type = Type::integer,
       .help = "The size of main RAM.",
       .fallback = whole(131072),
       .min = 4,
       .max = 2097152},
      {.name = "clock.mhz",
       .type = Type::real,
       .help = "The chip's one clock.",
       .fallback = 100.0,
       .min = 0.001,
       .max = 10000},
      {.name = "clock.gating",
       .type = Type::flag,
       .help = "Whether an idle block's clock stops.",
       .fallback = true},
      {.name = "energy.technology",
       .type = Type::text,
       .help = "45nm-scaled, osu018 or a technology file.",
       .fallback = word("45nm-scaled")},
  };
}

}  // namespace

std::string Key::valid_values() const {
  switch (type) {
    case Type::integer:
      if (step != 1) return fmt::format("a multiple of {} from {} to {}", step, min, max);
      return fmt::format("a whole number from {} to {}", min, max);
    case Type::power_of_two:
      return fmt::format("a power of two from {} to {}", min, max);
    case Type::real:
      return fmt::format("a number from {} to {}", min, max);
    case Type::flag:
      return "true or false";
    case Type::choice:
      return alternatives(choices);
    default:
      return "a name or a path";
  }
}

const std::vector<Key>& design_keys() {
  static const std::vector<Key> keys = make_keys();
  return keys;
}

const Key& find_key(std::string_view name, std::string_view origin) {
  const std::string lower = lower_case(trimmed(name));
  for (const Key& key : design_keys()) {
    if (key.name == lower) return key;
  }
  std::vector<std::string> names;
  for (const Key& key : design_keys()) names.push_back(key.name);
  throw InputError("{}: unknown key '{}'; the nearest is {} (`ringvp designs --help` lists all)",
                   origin, name.substr(0, 100), nearest(name, names));
}

}  // namespace ringvp
