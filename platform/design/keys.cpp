#include "platform/design/keys.h"

#include "models/lattice/noise.h"
#include "models/subsystem/bundled_blocks.h"
#include "platform/base/input_error.h"
#include "platform/base/strings.h"
#include "platform/base/suggestions.h"
#include "platform/design/schemes/scheme.h"
#include "platform/design/user_blocks/user_keys.h"

namespace ringvp::platform {
namespace {

using Type = models::Key::Type;

std::vector<models::Key> scheme_keys() {
  std::vector<models::Key> keys = {{.name = "scheme.kind",
                                    .type = Type::choice,
                                    .help = "The scheme. matrix-lwe runs in software only.",
                                    .fallback = schemes()[0].name}};
  for (const SchemeDescriptor& scheme : schemes()) {
    keys[0].choices.push_back(scheme.name);
    for (auto [noun, key] : scheme.keys) {
      key.fixed = [&scheme,
                   noun = noun](const models::KeyValues& values) -> std::optional<models::Fixed> {
        if (values.word("scheme.kind") == scheme.name) return std::nullopt;
        return models::Fixed{fmt::format("only {} has {}", scheme.title, noun)};
      };
      keys.push_back(key);
    }
  }
  return keys;
}

std::vector<models::Key> partition_keys() {
  return {
      {.name = "scheme.partition",
       .type = Type::choice,
       .help = "Who runs the scheme: firmware alone, firmware with the blocks, or the controller.",
       .fallback = "offload",
       .choices = models::names_of<models::regs::Partition>()},
      {.name = "scheme.accelerate",
       .type = Type::choice,
       .help = "With decrypt, the core has no sampler and less memory; firmware does the rest.",
       .fallback = "all",
       .choices = {"all", "decrypt"},
       .fixed = models::unless_accelerated},
  };
}

std::optional<models::Fixed> unless_noise_has_a_shape(const models::KeyValues& values) {
  if (values.word("sampler.kind") != "binary") return std::nullopt;
  return models::Fixed{"the binary sampler gives plain bits"};
}

// Firmware draws the same noise where there is no sampler, so its keys are not that block's.
std::vector<models::Key> ring_and_noise_keys() {
  return {
      {.name = "ring.n",
       .type = Type::integer,
       .help = "Coefficients in a polynomial. fft and ntt need a power of two.",
       .fallback = 256,
       .min = 16,
       .max = 1024,
       .step = 8},
      // The blocks take 24 bits, but firmware for Ring-LWE holds a coefficient in 16.
      {.name = "ring.q",
       .type = Type::integer,
       .help = "The modulus. fft and ntt need a prime that is 1 modulo 2n.",
       .fallback = 7681,
       .min = 64,
       .max = 65535},
      {.name = "sampler.kind",
       .type = Type::choice,
       .help = "How noise is drawn. Only firmware has rejection and devroye.",
       .fallback = "cdt",
       .choices = models::names_of<models::NoiseKind>()},
      {.name = "sampler.sigma",
       .type = Type::real,
       .help = "The nominal standard deviation. The binomial's k is 2 sigma^2, rounded.",
       .fallback = 4.51,
       .min = 0.5,
       .max = 16,
       .fixed = unless_noise_has_a_shape},
      {.name = "sampler.magnitude_bits",
       .type = Type::integer,
       .help = "A sample keeps its sign and its magnitude modulo 2^bits. Follows sigma unless set.",
       .min = 1,
       .max = 7,
       .fixed = unless_noise_has_a_shape,
       .derive =
           [](const models::KeyValues& values) {
             return models::natural_magnitude_bits(values.choice<models::NoiseKind>("sampler.kind"),
                                                   values.real("sampler.sigma"));
           }},
  };
}

std::vector<models::Key> chip_keys() {
  return {
      {.name = "polyram.kind",
       .type = Type::choice,
       .help = "What polynomial RAM is made of.",
       .fallback = "sram",
       .choices = {"sram", "flops"},
       .fixed = models::unless_accelerated},
      {.name = "cpu.isa",
       .type = Type::isa,
       .help = "The core's instruction set, spelt as for -march.",
       .fallback = "rv32imc"},
      {.name = "cpu.multiplier",
       .type = Type::choice,
       .help = "Whether the core multiplies in three cycles, or in one.",
       .fallback = "fast",
       .choices = {"fast", "single-cycle"}},
      {.name = "bus.width_bits",
       .type = Type::power_of_two,
       .help = "What DMA moves in one beat.",
       .fallback = 32,
       .min = 32,
       .max = 256},
      {.name = "ram.wait_states",
       .type = Type::integer,
       .help = "Extra cycles for each access to main RAM.",
       .fallback = 0,
       .min = 0,
       .max = 64},
      {.name = "ram.kib",
       .type = Type::integer,
       .help = "The size of main RAM.",
       .fallback = 131072,
       .min = 4,
       .max = 2097152},
      {.name = "ram.ports",
       .type = Type::integer,
       .help =
           "With 1, fetches from main RAM take turns with loads and stores, and RAM is smaller.",
       .fallback = 2,
       .min = 1,
       .max = 2},
      {.name = "flash.kib",
       .type = Type::integer,
       .help = "The size of read-only flash. If there is any, the bundled firmware runs from it.",
       .fallback = 0,
       .min = 0,
       .max = 32768},
      {.name = "flash.wait_states",
       .type = Type::integer,
       .help = "Extra cycles for each word read from flash.",
       .fallback = 0,
       .min = 0,
       .max = 64},
      {.name = "uart.baud",
       .type = Type::integer,
       .help = "The UART's bits a second, ten to a byte. With 0 it sends at once.",
       .fallback = 0,
       .min = 0,
       .max = 100'000'000},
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
      {.name = "power.gating",
       .type = Type::flag,
       .help = "Whether the accelerators can be switched off, and the chip has a deep sleep.",
       .fallback = false},
      {.name = "energy.technology",
       .type = Type::text,
       .help = fmt::format("{} or a technology file.", kBundledTechnologies),
       .fallback = "45nm-scaled"},
  };
}

std::vector<models::Key> make_keys() {
  std::vector<models::Key> keys;
  const auto add = [&](const std::vector<models::Key>& more) {
    keys.insert(keys.end(), more.begin(), more.end());
  };
  add(scheme_keys());
  add(partition_keys());
  add(ring_and_noise_keys());
  for (const models::BlockDescriptor& block : models::bundled_blocks()) add(block.keys);
  add(chip_keys());
  return keys;
}

}  // namespace

std::string valid_values(const models::Key& key) {
  switch (key.type) {
    case Type::integer:
      if (!key.choices.empty()) return alternatives(key.choices);
      if (key.step != 1)
        return fmt::format("a multiple of {} from {} to {}", key.step, key.min, key.max);
      return fmt::format("a whole number from {} to {}", key.min, key.max);
    case Type::power_of_two:
      return fmt::format("a power of two from {} to {}", key.min, key.max);
    case Type::real:
      return fmt::format("a number from {} to {}", key.min, key.max);
    case Type::flag:
      return "true or false";
    case Type::choice:
      return alternatives(key.choices);
    case Type::isa:
      return "rv32imc or rv32imac, and then any of _zba, _zbb and _zbs";
    case Type::files:
      return "a list of files";
    case Type::parameter:
      return "a number, true or false, a literal such as \"8'hff\", or plain text";
    default:
      return "a name or a path";
  }
}

const std::vector<models::Key>& design_keys() {
  static const std::vector<models::Key> keys = make_keys();
  return keys;
}

const models::Key& find_key(std::string_view name, std::string_view origin) {
  const std::string lower = lower_case(trimmed(name));
  if (is_user_key(lower)) return user_key(lower, origin);
  for (const models::Key& key : design_keys()) {
    if (key.name == lower) return key;
  }
  std::vector<std::string> names;
  for (const models::Key& key : design_keys()) names.push_back(key.name);
  throw InputError("{}: unknown key '{}'; the nearest is {} (`ringvp designs --help` lists all)",
                   origin, shortened(name), nearest(name, names));
}

}  // namespace ringvp::platform
