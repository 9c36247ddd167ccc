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
  position_ = 0;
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
  state_ = State::absorbing;
}

void SpongeDriver::absorb(std::span<const std::uint8_t> bytes) {
  require(State::absorbing);
  while (!bytes.empty()) {
    const std::size_t count = std::min<std::size_t>(4 - position_ % 4, bytes.size());
    std::uint32_t value = 0;
    std::memcpy(&value, bytes.data(), count);
    mix_in(position_ / 4, value << position_ % 4 * 8);
    bytes = bytes.subspan(count);
    position_ += count;
    if (position_ == rate_) command(regs::KeccakCommand::permute);
  }
}

void SpongeDriver::finish(std::uint32_t tail) {
  const unsigned before_suffix = (std::bit_width(tail) - 1) / 8;
  absorb({reinterpret_cast<const std::uint8_t*>(&tail), before_suffix});
  mix_in(position_ / 4, tail >> 8 * before_suffix << position_ % 4 * 8);
  mix_in(rate_ / 4 - 1, 1U << 31);
  command(regs::KeccakCommand::permute);
  state_ = State::squeezing;
}

void SpongeDriver::squeeze(Dma::Bytes bytes) {
  require(State::squeezing);
  for (std::size_t i = 0; i < bytes.size(); i += 4, position_ += 4) {
    if (position_ == rate_) command(regs::KeccakCommand::permute);
    keccak_->wait_until_idle();
    const std::uint32_t word =
        dma_.read_register(regs::keccak::base + regs::keccak::state.offset + position_);
    std::memcpy(&bytes[i], &word, sizeof word);
  }
}

unsigned SpongeDriver::hand_over(const Accelerator& sampler) {
  require(State::squeezing);
  if (position_ != 0) {
    throw ListFault(regs::accelerator::error_command,
                    "the sampler needs a hash's whole output, and some has been squeezed");
  }
  keccak_->wait_until_idle();
  sampler_ = &sampler;
  state_ = State::spent;
  return rate_;
}

}  // namespace ringvp::models
