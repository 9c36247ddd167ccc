#include "models/peripherals/clint.h"

namespace ringvp::models {
namespace {

constexpr std::uint64_t kTimerHz = 10'000'000;

using Wide = unsigned __int128;

}  // namespace

Clint::Clint(const sc_core::sc_module_name& name, const Context& context, std::uint64_t clock_hz,
             InterruptLine software, InterruptLine timer)
    : RegisterFile(name, context, kSize, kRegisters),
      clock_hz_(clock_hz),
      software_(std::move(software)),
      timer_(std::move(timer)) {
  on_event(deadline_, "expire", [this] { compare(context_.clock.now()); }, true);
}

void Clint::reset(Cycles at) {
  RegisterFile::reset(at);
  reset_at_ = at;
  offset_ = 0;
  software_(at, false);
  compare(at);
}

std::uint64_t Clint::ticks_since_reset(Cycles at) const {
  return Wide{at - reset_at_} * kTimerHz / clock_hz_;
}

std::uint64_t Clint::mtime(Cycles at) const { return ticks_since_reset(at) + offset_; }

std::uint32_t Clint::read(const Spec& spec, unsigned index, const Access& access) {
  return spec == kMtime ? mtime(access.at) >> 32 * index : word(spec, index);
}

void Clint::write(const Spec& spec, unsigned index, std::uint32_t value, Cycles at) {
  word(spec, index) = value;
  if (spec == kMsip) return software_(at, value != 0);
  if (spec == kMtime) {
    const auto old = static_cast<std::uint32_t>(mtime(at) >> 32 * index);
    offset_ += (std::uint64_t{value} - old) << 32 * index;
  }
  compare(at);
}

void Clint::compare(Cycles at) {
  const std::uint64_t wanted = std::uint64_t{word(kMtimecmp, 1)} << 32 | word(kMtimecmp, 0);
  const std::uint64_t time = mtime(at);
  timer_(at, time >= wanted);
  deadline_.cancel();
  if (time >= wanted || wanted - time >= kOutOfReach) return;
  const Wide ticks = Wide{ticks_since_reset(at)} + (wanted - time);
  const Wide cycle = reset_at_ + (ticks * clock_hz_ + kTimerHz - 1) / kTimerHz;
  if (cycle < kOutOfReach) deadline_.notify(context_.clock.until(static_cast<Cycles>(cycle)));
}

}  // namespace ringvp::models
