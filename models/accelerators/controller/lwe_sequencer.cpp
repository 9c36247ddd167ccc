#include "models/accelerators/controller/lwe_sequencer.h"

#include <algorithm>

#include "models/accelerators/multiplier/registers.h"
#include "models/block/polyram.h"

namespace ringvp::models {
namespace {

namespace operand = regs::controller;
using regs::ControllerCommand;
using regs::SamplerCommand;

constexpr unsigned kSmall = PolyRam::kFirstSmallSlot;
constexpr unsigned kMaskSlot = 3;

}  // namespace

LweSequencer::LweSequencer(const Parameters& parameters, Dma& dma, bool masked)
    : ring_(parameters.ring),
      masked_(masked),
      binary_noise_(parameters.noise.kind == NoiseKind::binary),
      dma_(dma) {}

void LweSequencer::connect(Blocks blocks) {
  sampler_ = find_block(blocks, "sampler");
  multiplier_ = find_block(blocks, "multiplier");
}

bool LweSequencer::has(ControllerCommand command) const {
  const bool samples =
      command == ControllerCommand::keygen || command == ControllerCommand::encrypt;
  return command == ControllerCommand::decrypt || (samples && sampler_ != nullptr);
}

void LweSequencer::run(ControllerCommand command, std::span<const DmaBuffer> buffers) {
  buffers_ = buffers;
  if (command == ControllerCommand::keygen) keygen();
  if (command == ControllerCommand::encrypt) encrypt();
  if (command == ControllerCommand::decrypt) masked_ ? decrypt_masked() : decrypt();
}

// p = r1 - a r2
void LweSequencer::keygen() {
  sample(SamplerCommand::uniform, 0);
  sample(SamplerCommand::noise, kSmall);
  sample(SamplerCommand::noise, kSmall + 1);
  multiply({.w = 1, .d = 0, .b = kSmall, .v = kSmall + 1, .negate = true});
  store(0, operand::a);
  store(1, operand::p);
  if (!masked_) return store(kSmall, operand::secret);
  sample(SamplerCommand::uniform, kMaskSlot);
  store(kMaskSlot, operand::share);
  remask(operand::secret, -1, kSmall);
}

// c1 = a e1 + e2, and c2 = p e1 + e3 + message. The first product hides the sampling of e3.
void LweSequencer::encrypt() {
  load(operand::a, 0);
  load(operand::p, 1);
  load_message(2);
  sample(SamplerCommand::noise, kSmall);
  sample(SamplerCommand::noise, kSmall + 1);
  start_multiplying({.w = 3, .d = 0, .b = kSmall, .v = kSmall + 1});
  sample(SamplerCommand::noise, kSmall + 2);
  await(*multiplier_);
  multiply({.w = 2, .d = 1, .b = kSmall, .u = 2, .v = kSmall + 2});
  store(3, operand::c1);
  store(2, operand::c2);
}

// message = decode(c1 r2 + c2)
void LweSequencer::decrypt() {
  load(operand::secret, kSmall);
  load(operand::c1, 0);
  load(operand::c2, 1);
  multiply({.w = 1, .d = 0, .b = kSmall, .u = 1});
  store_message(1, std::nullopt);
}

// The shares get a fresh mask, and their products meet only in the decoder. The loads hide the
// varying time that the mask takes, and the ciphertext keeps one share from following the other on
// the bus.
void LweSequencer::decrypt_masked() {
  start_sampling(SamplerCommand::uniform, kMaskSlot);
  load(operand::secret, kSmall);
  load(operand::c1, 0);
  load(operand::share, kSmall + 1);
  await(*sampler_);
  remask(operand::secret, -1, kSmall);
  load(operand::c2, 1);
  remask(operand::share, 1, kSmall + 1);
  multiply({.w = 1, .d = 0, .b = kSmall, .u = 1});
  multiply({.w = 2, .d = 0, .b = kSmall + 1});
  store_message(1, 2);
}

void LweSequencer::start_sampling(SamplerCommand command, unsigned slot) {
  namespace map = regs::sampler;
  sampler_->wait_until_idle();
  dma_.write_register(map::base + map::target.offset, slot);
  dma_.write_register(map::base + map::command.offset, static_cast<std::uint32_t>(command));
}

void LweSequencer::sample(SamplerCommand command, unsigned slot) {
  start_sampling(command, slot);
  await(*sampler_);
}

void LweSequencer::start_multiplying(const Product& product) {
  namespace map = regs::multiplier;
  const auto set = [&](const Spec& spec, std::uint32_t value) {
    dma_.write_register(map::base + spec.offset, value);
  };
  multiplier_->wait_until_idle();
  set(map::d, product.d);
  set(map::b, product.b);
  if (product.u) set(map::u, *product.u);
  if (product.v) set(map::v, *product.v);
  set(map::w, product.w);
  set(map::options, (product.negate ? map::options_negate : 0) |
                        (product.u ? map::options_add_u : 0) |
                        (product.v ? map::options_add_v : 0));
  set(map::command, static_cast<std::uint32_t>(regs::MultiplierCommand::multiply));
}

void LweSequencer::multiply(const Product& product) {
  start_multiplying(product);
  await(*multiplier_);
}

void LweSequencer::await(const Accelerator& block) {
  block.wait_until_idle();
  dma_.write_register(block.device().base + operand::status.offset, operand::status_done);
}

// The address is the one that the register held when the command was given.
std::uint32_t LweSequencer::address_of(const Spec& operand) const {
  return std::ranges::find(buffers_, std::string_view(operand.name), &DmaBuffer::name)->address;
}

Secrecy LweSequencer::secrecy_of(unsigned slot) const {
  return dma_.secrets().any_of(PolyRam::address_of(slot), ring_.polynomial_bytes());
}

void LweSequencer::load(const Spec& operand, unsigned slot) {
  dma_.secrets().copy(PolyRam::address_of(slot), address_of(operand), ring_.polynomial_bytes());
  Dma::Burst buffer{};
  dma_.in_bursts(ring_.polynomial_bytes(), [&](std::size_t offset, std::size_t size) {
    dma_.burst(address_of(operand) + offset, {buffer.data(), size}, false);
    dma_.access_slot(slot, offset, {buffer.data(), size}, true);
  });
}

void LweSequencer::store(unsigned slot, const Spec& operand) {
  dma_.secrets().copy(address_of(operand), PolyRam::address_of(slot), ring_.polynomial_bytes());
  Dma::Burst buffer{};
  dma_.in_bursts(ring_.polynomial_bytes(), [&](std::size_t offset, std::size_t size) {
    dma_.access_slot(slot, offset, {buffer.data(), size}, false);
    dma_.burst(address_of(operand) + offset, {buffer.data(), size}, true);
  });
}

// Adds or subtracts the mask, and leaves the share both in its slot and in RAM.
void LweSequencer::remask(const Spec& operand, int sign, unsigned slot) {
  for (const std::uint32_t address : {address_of(operand), PolyRam::address_of(slot)})
    dma_.secrets().fill(address, ring_.polynomial_bytes(),
                        secrecy_of(slot) | secrecy_of(kMaskSlot));
  Dma::Burst share_buffer{};
  Dma::Burst mask_buffer{};
  dma_.in_bursts(ring_.polynomial_bytes(), [&](std::size_t offset, std::size_t size) {
    const Dma::Bytes share(share_buffer.data(), size);
    const Dma::Bytes mask(mask_buffer.data(), size);
    dma_.stream_slot(slot, offset, share, false);
    dma_.access_slot(kMaskSlot, offset, mask, false);
    for (std::size_t i = 0; i < size / ring_.coefficient_bytes(); ++i) {
      ring_.store(share, i,
                  ring_.residue(ring_.load(share, i) + sign * std::int64_t{ring_.load(mask, i)}));
    }
    dma_.count_remasking(mask, share);
    dma_.burst(address_of(operand) + offset, share, true);
    dma_.access_slot(slot, offset, share, true);
  });
}

void LweSequencer::load_message(unsigned slot) {
  std::vector<std::uint8_t> message(ring_.n / 8);
  dma_.in_bursts(message.size(), [&](std::size_t offset, std::size_t size) {
    dma_.burst(address_of(operand::message) + offset, {&message[offset], size}, false);
  });
  std::vector<std::uint8_t> values(ring_.polynomial_bytes());
  for (unsigned i = 0; i < ring_.n; ++i)
    ring_.store(values, i, (message[i / 8] >> i % 8 & 1) * (ring_.q / 2));
  dma_.stream_slot(slot, 0, values, true);
  dma_.secrets().fill(PolyRam::address_of(slot), values.size(),
                      dma_.secrets().any_of(address_of(operand::message), message.size()));
}

void LweSequencer::store_message(unsigned slot, std::optional<unsigned> addend) {
  std::vector<std::uint8_t> values(ring_.polynomial_bytes());
  std::vector<std::uint8_t> others(values.size());
  dma_.stream_slot(slot, 0, values, false);
  if (addend) dma_.stream_slot(*addend, 0, others, false);
  std::vector<std::uint8_t> message(ring_.n / 8);
  dma_.secrets().fill(address_of(operand::message), message.size(),
                      secrecy_of(slot) | secrecy_of(addend.value_or(slot)));
  const int quarter = static_cast<int>(ring_.q / 4);
  for (int i = 0; i < static_cast<int>(ring_.n); ++i) {
    // Binary noise has a mean, which depends on the position.
    const int mean = binary_noise_ ? i - static_cast<int>(ring_.n - 3) / 2 : 0;
    const std::int64_t sum = ring_.load(values, i) + ring_.load(others, i);
    const int value = ring_.centre(ring_.residue(sum - mean));
    if (value < -quarter || value >= quarter) message[i / 8] |= 1U << i % 8;
  }
  dma_.in_bursts(message.size(), [&](std::size_t offset, std::size_t size) {
    dma_.burst(address_of(operand::message) + offset, {&message[offset], size}, true);
  });
}

}  // namespace ringvp::models
