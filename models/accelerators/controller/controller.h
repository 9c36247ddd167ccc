#pragma once

#include <optional>
#include <vector>

#include "models/accelerators/controller/dma.h"
#include "models/accelerators/controller/list_runner.h"
#include "models/accelerators/controller/lwe_sequencer.h"
#include "models/accelerators/controller/registers.h"
#include "models/block/accelerator.h"

namespace ringvp::models {

// Runs Ring-LWE, or a command list, by programming the other blocks over the bus.
class Controller : public Accelerator {
 public:
  // With two shares, the secret is masked.
  Controller(const sc_core::sc_module_name& name, const BlockContext& context, unsigned shares);

  [[nodiscard]] std::vector<BlockPart> parts() override;
  void connect(Blocks blocks) override;
  [[nodiscard]] bool acting() const override {
    return sc_core::sc_get_current_process_handle() == thread_;
  }
  void reset(Cycles at) override;

 private:
  void start(std::uint32_t code, Cycles at) override;
  [[nodiscard]] bool takes_data(const Spec& /*spec*/) const override { return false; }
  void start_list(Cycles at);
  void launch(regs::ControllerCommand command, Cycles at);
  void serve();
  std::uint32_t run_command();

  Ring ring_;
  bool masked_;
  Dma dma_;
  std::optional<LweSequencer> lwe_;
  std::optional<ListRunner> lists_;
  regs::ControllerCommand command_ = regs::ControllerCommand::keygen;
  std::vector<DmaBuffer> buffers_;
  sc_core::sc_event commanded_;
  sc_core::sc_process_handle thread_;
};

}  // namespace ringvp::models
