#pragma once

#include <optional>

#include "models/accelerators/multiplier/datapaths/multiplier_datapath.h"
#include "models/accelerators/sampler/datapaths/sampler_datapath.h"

namespace ringvp {

// Which accelerators a chip has, and how they are built. Without a multiplier there are none.
struct Hardware {
  Ring ring{};
  std::optional<MultiplierConfig> multiplier;
  std::optional<SamplerConfig> sampler;
  unsigned keccak_rounds_per_cycle = 0;  // 0: no Keccak block

  bool controller = false;
  unsigned shares = 1;
  bool binary_noise = false;  // the decoder then removes the noise's mean

  unsigned wide_slots = 0;
  unsigned small_slots = 0;
  SmallFormat small;

  unsigned bus_width_bits = 32;
  unsigned ram_wait_states = 0;
};

}  // namespace ringvp
