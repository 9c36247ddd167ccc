#include "models/subsystem/configuration.h"

#include <algorithm>
#include <cmath>

namespace ringvp::models {

Configuration::Configuration(const sc_core::sc_module_name& name, const Context& context,
                             const Parameters& parameters, std::span<const BlockDescriptor> blocks,
                             std::uint64_t seed)
    : RegisterFile(name, context, regs::config::size, regs::config::all),
      seed_(seed),
      entropy_(seed) {
  namespace config = regs::config;
  word(config::scheme) = static_cast<std::uint32_t>(parameters.scheme_code);
  word(config::partition) = static_cast<std::uint32_t>(parameters.partition);
  for (const BlockDescriptor& block : blocks) word(config::blocks) |= block.device.presence_bit;
  if (parameters.power_gating) word(config::blocks) |= config::blocks_power;
  word(config::n) = parameters.ring.n;
  word(config::q) = parameters.ring.q;
  word(config::rank) = parameters.keys.number("scheme.rank");
  word(config::level) = parameters.keys.number("scheme.level");
  word(config::corrects) = parameters.keys.number("scheme.corrects");
  word(config::shares) = parameters.keys.number("controller.shares", 1);
  word(config::noise) = static_cast<std::uint32_t>(parameters.noise.kind);
  word(config::sigma) = std::lround(std::ldexp(parameters.noise.sigma, 24));
  word(config::binomial_k) = binomial_k(parameters.noise.sigma);
  word(config::magnitude_bits) = parameters.noise.magnitude_bits;
  word(config::small_max) = parameters.small.max(parameters.ring);
  word(config::small_min) = parameters.small.min(parameters.ring);
  word(config::wide_slots) = parameters.needs.wide_slots;
  word(config::small_slots) = parameters.needs.small_slots;
  word(config::clock_khz) = std::lround(parameters.clock_mhz * 1000);
  word(config::entropy) = entropy_();
  word(config::ram_kib) = parameters.ram_kib;
  word(config::flash_kib) = parameters.flash.size / 1024;
  std::ranges::copy(magnitude_tails(parameters.noise), &word(config::noise_table));
}

void Configuration::reset(Cycles /*at*/) {
  entropy_.seed(seed_);
  word(regs::config::entropy) = entropy_();
}

std::uint32_t Configuration::read(const Spec& spec, unsigned index, const Access& access) {
  const std::uint32_t value = word(spec, index);
  if (spec == regs::config::entropy && !access.debug) word(spec) = entropy_();
  return value;
}

}  // namespace ringvp::models
