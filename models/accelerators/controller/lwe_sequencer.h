#pragma once

#include <optional>

#include "models/accelerators/controller/dma.h"
#include "models/accelerators/controller/registers.h"
#include "models/accelerators/sampler/registers.h"

namespace ringvp::models {

// Ring-LWE's three operations, as fixed sequences of transfers and commands.
class LweSequencer {
 public:
  LweSequencer(const Parameters& parameters, Dma& dma, bool masked);

  void connect(Blocks blocks);
  [[nodiscard]] bool has(regs::ControllerCommand command) const;
  // This takes its time in the calling thread, and may throw a Dma::Fault. Each buffer is named as
  // its register is.
  void run(regs::ControllerCommand command, std::span<const DmaBuffer> buffers);

 private:
  using Spec = regs::RegisterSpec;

  struct Product {
    unsigned w, d, b;
    std::optional<unsigned> u, v;
    bool negate = false;
  };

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
  [[nodiscard]] Secrecy secrecy_of(unsigned slot) const;
  void load(const Spec& operand, unsigned slot);
  void store(unsigned slot, const Spec& operand);
  void load_message(unsigned slot);
  void store_message(unsigned slot, std::optional<unsigned> addend);
  void remask(const Spec& operand, int sign, unsigned slot);

  Ring ring_;
  bool masked_;
  bool binary_noise_;
  Dma& dma_;
  const Accelerator* sampler_ = nullptr;  // A decrypt-only core has none.
  const Accelerator* multiplier_ = nullptr;
  std::span<const DmaBuffer> buffers_;
};

}  // namespace ringvp::models
