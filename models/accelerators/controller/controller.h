#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "models/accelerators/controller/dma.h"
#include "models/block/accelerator.h"

namespace ringvp {

// Runs the scheme by programming the sampler and the multiplier over the bus.
class Controller : public Accelerator {
 public:
  // An operand in RAM.
  struct Buffer {
    const char* name;
    std::uint32_t address;
    std::uint32_t size;
    bool written;
  };

  // A decrypt-only core has no sampler.
  Controller(const sc_core::sc_module_name& name, const Context& context, const Hardware& hardware,
             const Accelerator* sampler, const Accelerator& multiplier);

  Dma dma;
  // The buffers of a command when it starts, and none when it ends.
  std::function<void(const std::vector<Buffer>&)> on_buffers;

  void reset(Cycles at) override;

  // Whether the running process is the controller's, so that what happens now is its doing.
  [[nodiscard]] bool acting() const { return sc_core::sc_get_current_process_handle() == thread_; }

 private:
  struct Product {
    unsigned w, d, b;
    std::optional<unsigned> u, v;
    bool negate = false;
  };

  void start(std::uint32_t code, Cycles at) override;
  void serve();
  void keygen();
  void encrypt();
  void decrypt();
  void decrypt_masked();

  void start_sampling(regs::SamplerCommand command, unsigned slot);
  void sample(regs::SamplerCommand command, unsigned slot);
  void start_multiplying(const Product& product);
  void multiply(const Product& product);
  void await(const Accelerator& block, std::uint32_t base);

  [[nodiscard]] std::uint32_t address_of(const Spec& operand) const;
  void load(const Spec& operand, unsigned slot);
  void store(unsigned slot, const Spec& operand);
  void load_message(unsigned slot);
  void store_message(unsigned slot, std::optional<unsigned> addend);
  void remask(const Spec& operand, int sign, unsigned slot);

  Hardware hardware_;
  const Accelerator* sampler_;
  const Accelerator& multiplier_;
  regs::ControllerCommand command_ = regs::ControllerCommand::keygen;
  std::vector<Buffer> buffers_;
  sc_core::sc_event commanded_;
  sc_core::sc_process_handle thread_;
};

}  // namespace ringvp
