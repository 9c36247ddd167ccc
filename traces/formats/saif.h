#pragma once

#include <functional>
#include <memory>

#include "traces/formats/write.h"
#include "traces/recording/wave_writer.h"

namespace ringvp::traces {

// What SAIF says of one vector. Times are in the layout's units.
struct NetActivity {
  struct Bit {
    std::uint64_t toggles = 0, high = 0;
  };

  WaveLayout::Variable variable;
  std::vector<Bit> bits;  // bit 0 first
};

// It is given the layout's nets and the recorded time, and gives more nets to write.
using FurtherNets = std::function<std::vector<NetActivity>(const std::vector<NetActivity>&,
                                                           std::uint64_t duration)>;

// SAIF 2.0, backward: each bit's toggles and time at each level, over all stretches. The layout
// must outlive its writer.
std::unique_ptr<WaveWriter> make_saif_writer(const WaveLayout& layout, Write write,
                                             FurtherNets further);

}  // namespace ringvp::traces
