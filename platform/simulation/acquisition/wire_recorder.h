#pragma once

#include <array>
#include <utility>
#include <vector>

#include "models/cpu/core.h"
#include "traces/recording/instrument.h"

namespace ringvp::platform {

// What each of the CPU's wires counted in one cycle.
struct WireCycle {
  std::uint32_t cycle;  // from the first that is recorded
  std::array<std::uint8_t, models::kWires.size()> amounts{};
};

// Records the CPU's wires one by one, where a trace has only their weighted sum.
class WireRecorder : public traces::Instrument {
 public:
  static constexpr Cycles kMostCycles = 1 << 20;  // of one stretch

  // The cycles are counted from the start of each stretch.
  WireRecorder(models::Core& core, Cycles from, Cycles to);

  // Gives the last stretch's cycles in which anything happened.
  std::vector<WireCycle> take() { return std::exchange(cycles_, {}); }
  // Recording halves the speed, so long stretches are recorded only until there are enough.
  [[nodiscard]] bool has_enough() const { return stretches_ >= 32 && recorded_ >= 1 << 22; }
  // A recorded amount stands for so many toggles.
  static constexpr unsigned unit_of(models::Wire wire) {
    return wire == models::Wire::partial_products ? 8 : 1;
  }

  [[nodiscard]] bool wants(const traces::Probe& probe) const override;
  void open(Cycles first) override;
  void settle(Cycles /*before*/) override {}
  void close(Cycles end) override;
  void chunk(const traces::Probe& /*probe*/, Cycles /*first*/, std::size_t /*count*/) override {}
  void clocked(const traces::Probe& /*probe*/, Cycles /*first*/, Cycles /*count*/) override {}
  void change(const traces::Probe& probe, std::size_t signal, Cycles at, std::uint32_t value,
              unsigned amount) override;

 private:
  models::Core& core_;
  Cycles from_, count_;
  Cycles first_ = 0;
  std::uint64_t stretches_ = 0, recorded_ = 0;
  std::vector<WireCycle> cycles_;
};

}  // namespace ringvp::platform
