#pragma once

#include <cstddef>
#include <cstdint>

#include "traces/probe.h"

namespace ringvp {

// The one or two planes of a signal of up to 32 bits.
struct WideColumn {
  std::uint16_t* low = nullptr;
  std::uint16_t* high = nullptr;  // null up to 16 bits

  static WideColumn of(Probe& probe, std::size_t signal) {
    const bool wide = probe.signals()[signal].planes() > 1;
    return {probe.column(signal), wide ? probe.column(signal, 1) : nullptr};
  }
  [[nodiscard]] std::uint32_t get(std::size_t at) const {
    return high == nullptr ? low[at] : low[at] | std::uint32_t{high[at]} << 16;
  }
  void set(std::size_t at, std::uint32_t value) const {
    low[at] = value;
    if (high != nullptr) high[at] = value >> 16;
  }
};

}  // namespace ringvp
