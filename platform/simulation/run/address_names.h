#pragma once

#include <string>
#include <vector>
#include "platform/design/design.h"

namespace ringvp::platform {

// Names the addresses of a design's devices, and of those that it lacks.
class AddressNames {
 public:
  explicit AddressNames(const Design& design);

  // Such as "sampler.status" or "polyram[2][17]". RAM and unused addresses have an empty name.
  [[nodiscard]] std::string name_of(std::uint32_t address) const;

 private:
  models::Ring ring_;
  std::vector<models::regs::Device> devices_;
};

}  // namespace ringvp::platform
