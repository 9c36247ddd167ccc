#pragma once

#include <systemc>

#include "traces/signal.h"

namespace ringvp::models {

// No run gets this far, and sums of such times still fit.
inline constexpr Cycles kOutOfReach = Cycles{1} << 62;

// Converts between whole cycles and the kernel's time. No process follows its edges.
class Clock {
 public:
  // A cycle is one unit of the kernel's resolution, so any frequency is exact.
  Clock() = default;
  // A cycle lasts `units` / `cycles` of the resolution, which is at least 1. Each edge is rounded
  // up by itself, so the errors do not add up.
  Clock(std::uint64_t units, Cycles cycles) : units_(units), cycles_(cycles) {}

  [[nodiscard]] Cycles cycles(const sc_core::sc_time& time) const {
    if (units_ == cycles_) return time.value();
    return static_cast<Cycles>(Wide{time.value()} * cycles_ / units_);
  }
  [[nodiscard]] sc_core::sc_time duration(Cycles cycles) const {
    if (units_ == cycles_) return sc_core::sc_time::from_value(cycles);
    return sc_core::sc_time::from_value(
        static_cast<std::uint64_t>((Wide{cycles} * units_ + cycles_ - 1) / cycles_));
  }
  [[nodiscard]] Cycles now() const { return cycles(sc_core::sc_time_stamp()); }
  // The time from the kernel's now to the start of a cycle.
  [[nodiscard]] sc_core::sc_time until(Cycles cycle) const {
    const sc_core::sc_time time = duration(cycle);
    return time > sc_core::sc_time_stamp() ? time - sc_core::sc_time_stamp() : sc_core::sc_time();
  }
  [[nodiscard]] Cycles next_event() const {
    return cycles(sc_core::sc_time_stamp() + sc_core::sc_time_to_pending_activity());
  }

  // The cycle in which a transaction arrives. Waits only if something else must happen first.
  Cycles arrive(sc_core::sc_time& delay) const {
    if (delay.value() != 0 && delay >= sc_core::sc_time_to_pending_activity()) {
      sc_core::wait(delay);
      delay = sc_core::SC_ZERO_TIME;
    }
    return cycles(sc_core::sc_time_stamp() + delay);
  }

 private:
  using Wide = unsigned __int128;

  std::uint64_t units_ = 1;
  Cycles cycles_ = 1;
};

}  // namespace ringvp::models
