#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "models/accelerators/controller/dma.h"
#include "models/accelerators/controller/list_runner.h"
#include "models/accelerators/controller/registers.h"
#include "models/accelerators/sampler/registers.h"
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
  struct Product {
    unsigned w, d, b;
    std::optional<unsigned> u, v;
    bool negate = false;
  };

  void start(std::uint32_t code, Cycles at) override;
  void start_list(Cycles at);
  void launch(regs::ControllerCommand command, Cycles at);
  void serve();
  std::uint32_t run_command();
  void keygen();
  void encrypt();
  void decrypt();
  void decrypt_masked();

  void start_sampling(regs::SamplerCommand command, unsigned slot);
  void sample(regs::SamplerCommand command, unsigned slot);
  void start_multiplying(const Product& product);
  void multiply(const Product& product);
  void await(const Accelerator& block);

  [[nodiscard]] std::uint32_t address_of(const Spec& operand) const;
  void load(const Spec& operand, unsigned slot);
  void store(unsigned slot, const Spec& operand);
  void load_message(unsigned slot);
  void store_message(unsigned slot, std::optional<unsigned> addend);
  void remask(const Spec& operand, int sign, unsigned slot);

  Ring ring_;
  bool runs_lwe_;
  bool masked_;
  bool binary_noise_;
  Dma dma_;
  std::optional<ListRunner> lists_;
  const Accelerator* sampler_ = nullptr;  // A decrypt-only core has none.
  const Accelerator* multiplier_ = nullptr;
  regs::ControllerCommand command_ = regs::ControllerCommand::keygen;
  std::vector<DmaBuffer> buffers_;
  sc_core::sc_event commanded_;
  sc_core::sc_process_handle thread_;
};

}  // namespace ringvp::models
