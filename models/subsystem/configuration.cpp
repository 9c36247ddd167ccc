#include "models/subsystem/configuration.h"

#include <algorithm>
#include <cmath>

namespace ringvp {

Configuration::Configuration(const sc_core::sc_module_name& name, const Context& context,
                             const Contents& contents)
    : RegisterFile(name, context, regs::config::size, regs::config::all),
      seed_(contents.seed),
      entropy_(contents.seed) {
  namespace config = regs::config;
  const Hardware& hardware = contents.hardware;
  word(config::scheme) = static_cast<std::uint32_t>(contents.scheme);
  word(config::partition) = static_cast<std::uint32_t>(contents.partition);
  word(config::blocks) = (hardware.controller ? config::blocks_controller : 0) |
                         (hardware.sampler ? config::blocks_sampler : 0) |
                         (hardware.multiplier ? config::blocks_multiplier : 0) |
                         (hardware.keccak_rounds_per_cycle != 0 ? config::blocks_keccak : 0);
  word(config::n) = hardware.ring.n;
  word(config::q) = hardware.ring.q;
  word(config::rank) = contents.rank;
  word(config::shares) = hardware.shares;
  word(config::noise) = static_cast<std::uint32_t>(contents.noise.kind);
  word(config::sigma) = std::lround(std::ldexp(contents.noise.sigma, 24));
  word(config::binomial_k) = binomial_k(contents.noise.sigma);
  word(config::magnitude_bits) = contents.noise.magnitude_bits;
  word(config::small_max) = hardware.small.max(hardware.ring);
  word(config::small_min) = hardware.small.min(hardware.ring);
  word(config::wide_slots) = hardware.wide_slots;
  word(config::small_slots) = hardware.small_slots;
  word(config::clock_khz) = contents.clock_khz;
  word(config::entropy) = entropy_();
  std::ranges::copy(magnitude_tails(contents.noise), &word(config::noise_table));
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

}  // namespace ringvp
