#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "traces/probe.h"

namespace ringvp {

// Writes values of kPlanes planes, given as 64-bit words, to a signal's columns.
template <unsigned kPlanes>
class FixedColumn {
 public:
  FixedColumn(Probe& probe, std::size_t signal) {
    for (unsigned plane = 0; plane < kPlanes; ++plane) planes_[plane] = probe.column(signal, plane);
  }
  void put(std::size_t index, const std::uint64_t* words) const {
    [&]<std::size_t... kPlane>(std::index_sequence<kPlane...>) {
      ((planes_[kPlane][index] = words[kPlane / 4] >> (kPlane % 4 * 16)), ...);
    }(std::make_index_sequence<kPlanes>());
  }

 private:
  std::array<std::uint16_t*, kPlanes> planes_;
};

// Fills values [first, first + count) of a signal of any width from rows of `stride` words.
inline void fill_planes(Probe& probe, std::size_t signal, std::size_t first, std::size_t count,
                        const std::uint64_t* rows, std::size_t stride) {
  const Signal& declared = probe.signals()[signal];
  for (unsigned plane = 0; plane < declared.planes(); ++plane) {
    std::uint16_t* column = probe.column(signal, plane) + first;
    const unsigned left = declared.width - 16 * plane;
    const unsigned mask = left < 16 ? (1U << left) - 1 : 0xffff;
    const unsigned shift = plane % 4 * 16;
    for (std::size_t i = 0; i < count; ++i)
      column[i] = rows[i * stride + plane / 4] >> shift & mask;
  }
}

}  // namespace ringvp
