#pragma once

#include <string>
#include <vector>
#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// Warns when the CPU touches what a block is working on in RAM.
class OperandGuard : public RunObserver {
 public:
  explicit OperandGuard(Simulation& simulation) : simulation_(simulation) {}

  // These take the place of the block's earlier buffers.
  void guard(std::string_view block, std::span<const models::DmaBuffer> buffers);

  void accessed(const models::MemoryAccess& access) override;

 private:
  struct Guarded {
    std::string_view block;
    models::DmaBuffer buffer;
  };

  Simulation& simulation_;
  std::vector<Guarded> guarded_;
};

}  // namespace ringvp::platform
