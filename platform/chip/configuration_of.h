#pragma once

#include <cmath>

#include "models/subsystem/configuration.h"
#include "platform/design/design.h"

namespace ringvp {

inline Configuration::Contents configuration_of(const Design& design, std::uint64_t seed) {
  return {static_cast<regs::Scheme>(design.scheme),
          static_cast<regs::Partition>(design.partition),
          design.rank,
          design.noise,
          design.hardware,
          static_cast<std::uint32_t>(std::lround(design.clock_mhz * 1000)),
          seed};
}

}  // namespace ringvp
