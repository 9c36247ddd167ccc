#pragma once

#include <vector>

#include "models/accelerators/controller/controller.h"
#include "platform/simulation/run/simulation.h"

namespace ringvp {

// Warns when the CPU touches what the controller is working on in RAM.
class OperandGuard : public Observer {
 public:
  explicit OperandGuard(Simulation& simulation) : simulation_(simulation) {}

  // In place of those before.
  void guard(const std::vector<Controller::Buffer>& buffers);
  void accessed(const MemoryAccess& access) override;

 private:
  Simulation& simulation_;
  std::vector<Controller::Buffer> buffers_;
};

}  // namespace ringvp
