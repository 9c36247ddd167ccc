#include "models/peripherals/plic.h"

namespace ringvp::models {

Plic::Plic(const sc_core::sc_module_name& name, const Context& context, InterruptLine external)
    : RegisterFile(name, context, kSize, kRegisters), external_(std::move(external)) {}

void Plic::reset(Cycles at) {
  RegisterFile::reset(at);
  pending_ = claimed_ = {};
  update(at);
}

void Plic::set_level(unsigned source, Cycles at, bool level) {
  if (levels_[source] == level) return;
  levels_[source] = level;
  update(at);
}

bool Plic::enabled(unsigned source) { return (word(kEnable, source / 32) >> source % 32 & 1) != 0; }

const char* Plic::obstacle(unsigned source) {
  if (claimed_[source]) return "it was claimed and never completed";
  if (!enabled(source)) return "it is not enabled in the PLIC";
  if (word(kPriority, source) <= word(kThreshold)) return "its priority is not above the threshold";
  return nullptr;
}

unsigned Plic::most_urgent(std::uint32_t threshold) {
  if (pending_.none()) return 0;
  unsigned best = 0;
  std::uint32_t priority = threshold;
  for (unsigned source = 1; source < kSources; ++source) {
    if (pending_[source] && enabled(source) && word(kPriority, source) > priority) {
      best = source;
      priority = word(kPriority, source);
    }
  }
  return best;
}

// A request stays pending once it is seen, and none is seen between claim and completion.
void Plic::update(Cycles at) {
  pending_ |= levels_ & ~claimed_;
  external_(at, most_urgent(word(kThreshold)) != 0);
}

std::uint32_t Plic::read(const Spec& spec, unsigned index, const Access& access) {
  if (spec == kPending) return (pending_ >> 32 * index & decltype(pending_)(~0U)).to_ulong();
  if (spec != kClaim) return word(spec, index);
  const unsigned source = most_urgent(0);  // The threshold masks the line, but not a claim.
  if (source != 0 && !access.debug) {
    pending_[source] = false;
    claimed_[source] = true;
    update(access.at);
  }
  return source;
}

void Plic::write(const Spec& spec, unsigned index, std::uint32_t value, Cycles at) {
  if (spec != kClaim) {
    word(spec, index) = value;
  } else if (value < kSources) {
    claimed_[value] = false;
  }
  update(at);
}

}  // namespace ringvp::models
