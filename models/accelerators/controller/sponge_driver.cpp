#include "models/accelerators/controller/sponge_driver.h"

#include <fmt/core.h>

#include <cstring>

#include "models/accelerators/controller/list_step.h"

namespace ringvp::models {

void SpongeDriver::require(State state) const {
  if (state_ == state) return;
  throw ListFault(regs::accelerator::error_command,
                  state == State::absorbing
                      ? "no hash is open: the first step that absorbs must give a rate"
                      : "there is no output: the last step that absorbs must give a tail");
}

void SpongeDriver::command(regs::KeccakCommand command) {
  blocks_.start(*keccak_, 0, {}, static_cast<std::uint32_t>(command));
}

// Bytes past the rate are still in the carry, and begin the next block.
void SpongeDriver::permute() {
  command(regs::KeccakCommand::permute);
  position_ %= 4;
}

void SpongeDriver::mix_in(unsigned word, std::uint32_t value) {
  keccak_->wait_until_idle();
  dma_.write_register(regs::keccak::base + regs::keccak::absorb.offset + 4 * word, value);
}

void SpongeDriver::start(unsigned rate) {
  keccak_ = &blocks_.block("keccak");
  if (rate % 8 != 0 || rate > 168) {
    throw ListFault(regs::accelerator::error_operand,
                    fmt::format("the rate is {}, not a multiple of 8 up to 168", rate));
  }
  if (sampler_ != nullptr) std::exchange(sampler_, nullptr)->wait_until_idle();
  command(regs::KeccakCommand::clear);
  rate_ = rate;
  position_ = carry_ = 0;
  state_ = State::absorbing;
}

void SpongeDriver::absorb(std::span<const std::uint8_t> piece) {
  std::uint64_t placed = 0;
  std::memcpy(&placed, piece.data(), piece.size());
  placed = placed << position_ % 4 * 8 | carry_;
  mix_in(position_ / 4, placed);
  carry_ = placed >> 32;
  position_ += piece.size();
  if (position_ >= rate_) permute();
}

void SpongeDriver::finish(std::uint32_t tail) {
  const unsigned before_suffix = (std::bit_width(tail) - 1) / 8;
  if (before_suffix != 0) absorb({reinterpret_cast<const std::uint8_t*>(&tail), before_suffix});
  mix_in(position_ / 4, tail >> 8 * before_suffix << position_ % 4 * 8 | carry_);
  mix_in(rate_ / 4 - 1, 1U << 31);
  position_ = 0;
  permute();
  state_ = State::squeezing;
}

void SpongeDriver::squeeze(Dma::Bytes bytes) {
  for (std::size_t i = 0; i < bytes.size(); i += 4, position_ += 4) {
    if (position_ == rate_) permute();
    keccak_->wait_until_idle();
    const std::uint32_t word =
        dma_.read_register(regs::keccak::base + regs::keccak::state.offset + position_);
    std::memcpy(&bytes[i], &word, sizeof word);
  }
}

unsigned SpongeDriver::whole_output_rate() const {
  require(State::squeezing);
  if (position_ != 0) {
    throw ListFault(regs::accelerator::error_command,
                    "the sampler needs a hash's whole output, and some has been squeezed");
  }
  return rate_;
}

void SpongeDriver::hand_over(const Accelerator& sampler) {
  keccak_->wait_until_idle();
  sampler_ = &sampler;
  state_ = State::spent;
}

}  // namespace ringvp::models
