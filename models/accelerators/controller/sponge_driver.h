#pragma once

#include "models/accelerators/controller/scoreboard.h"
#include "models/accelerators/keccak/registers.h"

namespace ringvp::models {

// Makes a sponge (FIPS 202) of the Keccak block, for a command list: it keeps the rate and the
// position, and pads. Its calls throw a ListFault if they come out of turn.
class SpongeDriver {
 public:
  SpongeDriver(Dma& dma, Scoreboard& blocks) : dma_(dma), blocks_(blocks) {}

  void forget() { state_ = State::spent; }

  void start(unsigned rate);
  void absorb(std::span<const std::uint8_t> bytes);
  // `tail` holds the message's last bytes, if any, and then the function's suffix.
  void finish(std::uint32_t tail);
  // The bytes are whole words.
  void squeeze(Dma::Bytes bytes);
  // Waits for the first block of output, leaves all output to the sampler, and gives the rate.
  unsigned hand_over(const Accelerator& sampler);

 private:
  enum class State { spent, absorbing, squeezing };

  void require(State state) const;
  void command(regs::KeccakCommand command);
  void mix_in(unsigned word, std::uint32_t value);

  Dma& dma_;
  Scoreboard& blocks_;
  const Accelerator* keccak_ = nullptr;
  const Accelerator* sampler_ = nullptr;  // that may still be using it
  State state_ = State::spent;
  unsigned rate_ = 0, position_ = 0;  // in bytes
};

}  // namespace ringvp::models
