#pragma once

#include "models/accelerators/controller/scoreboard.h"
#include "models/accelerators/keccak/registers.h"

namespace ringvp::models {

// Makes a sponge (FIPS 202) of the Keccak block, for a command list: it keeps the rate and the
// position, and pads. What cannot be done is a ListFault.
class SpongeDriver {
 public:
  SpongeDriver(Dma& dma, Scoreboard& blocks) : dma_(dma), blocks_(blocks) {}

  void forget() { state_ = State::spent; }

  void start(unsigned rate);
  void require_message() const { require(State::absorbing); }
  void require_output() const { require(State::squeezing); }
  // Takes 1 to 4 bytes in one write. Those that do not fit in the word go with the next write.
  void absorb(std::span<const std::uint8_t> piece);
  // `tail` holds the message's last bytes, if any, and then the function's suffix.
  void finish(std::uint32_t tail);
  // The bytes are whole words.
  void squeeze(Dma::Bytes bytes);
  [[nodiscard]] unsigned whole_output_rate() const;
  // Waits for the first block of output, and leaves all output to the sampler.
  void hand_over(const Accelerator& sampler);

 private:
  enum class State { spent, absorbing, squeezing };

  void require(State state) const;
  void command(regs::KeccakCommand command);
  void permute();
  void mix_in(unsigned word, std::uint32_t value);

  Dma& dma_;
  Scoreboard& blocks_;
  const Accelerator* keccak_ = nullptr;
  const Accelerator* sampler_ = nullptr;  // that may still be using it
  State state_ = State::spent;
  unsigned rate_ = 0, position_ = 0;  // in bytes
  std::uint32_t carry_ = 0;
};

}  // namespace ringvp::models
