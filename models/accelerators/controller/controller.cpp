#include "models/accelerators/controller/controller.h"

#include <fmt/core.h>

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

using Burst = Dma::Burst;

}  // namespace

Controller::Controller(const sc_core::sc_module_name& name, const BlockContext& context,
                       unsigned shares)
    : Accelerator(name, context),
      ring_(context.parameters.ring),
      runs_lwe_(!context.parameters.needs.separate_transforms),
      masked_(shares == 2),
      binary_noise_(context.parameters.noise.kind == NoiseKind::binary),
      dma_(context, masked_) {
  if (context.parameters.needs.has_byte_slots()) lists_.emplace(context, dma_);
  sc_core::sc_spawn_options thread;
  thread.set_stack_size(2 << 20);  // The chip's listener runs on it.
  thread_ = sc_core::sc_spawn([this] { serve(); }, "serve", &thread);
}

std::vector<BlockPart> Controller::parts() {
  std::vector<BlockPart> parts = dma_.parts();
  if (lists_) parts.push_back({BlockPart::Kind::control_logic, &lists_->probe()});
  return parts;
}

void Controller::connect(Blocks blocks) {
  sampler_ = find_block(blocks, "sampler");
  multiplier_ = find_block(blocks, "multiplier");
  if (lists_) lists_->connect(blocks);
}

void Controller::reset(Cycles at) {
  commanded_.cancel();
  if (busy()) thread_.reset();
  context_.listener.uses_buffers(device().name, {});
  Accelerator::reset(at);
}

void Controller::start(std::uint32_t code, Cycles at) {
  const auto command = static_cast<ControllerCommand>(code);
  if (command == ControllerCommand::list && lists_) return start_list(at);
  if (!runs_lwe_) return refuse_unknown(code, at);
  const bool keygen = command == ControllerCommand::keygen;
  const bool encrypt = command == ControllerCommand::encrypt;
  const bool decrypt = command == ControllerCommand::decrypt;
  if (!decrypt && (sampler_ == nullptr || !(keygen || encrypt))) return refuse_unknown(code, at);

  buffers_.clear();
  for (const auto& [spec, used, written] :
       {std::tuple(operand::a, !decrypt, keygen), std::tuple(operand::p, !decrypt, keygen),
        std::tuple(operand::secret, !encrypt, keygen || masked_),
        std::tuple(operand::share, !encrypt && masked_, true),
        std::tuple(operand::c1, !keygen, encrypt), std::tuple(operand::c2, !keygen, encrypt),
        std::tuple(operand::message, !keygen, decrypt)}) {
    if (!used) continue;
    if (word(spec) % 4 != 0) {
      return refuse(kBadOperand, at,
                    fmt::format("{} is at {:#010x}, not a multiple of 4", spec.name, word(spec)));
    }
    buffers_.push_back({spec.name, word(spec),
                        spec == operand::message ? ring_.n / 8 : ring_.polynomial_bytes(),
                        written});
  }
  launch(command, at);
}

// The list itself is the last of the buffers.
void Controller::start_list(Cycles at) {
  constexpr std::array<const char*, ListRunner::kBuffers> kNames = {
      "buffer 0", "buffer 1", "buffer 2", "buffer 3",
      "buffer 4", "buffer 5", "buffer 6", "buffer 7"};
  const unsigned count = word(operand::buffers) & 0xff;
  if (count > kNames.size())
    return refuse(kBadOperand, at, fmt::format("a list has at most 8 buffers, not {}", count));
  if (word(operand::list) % 4 != 0) {
    return refuse(kBadOperand, at,
                  fmt::format("list is at {:#010x}, not a multiple of 4", word(operand::list)));
  }
  buffers_.clear();
  for (unsigned i = 0; i < count; ++i) {
    buffers_.push_back({kNames[i], word(operand::buffer, i), word(operand::extent, i),
                        (word(operand::buffers) >> (8 + i) & 1) != 0});
  }
  const std::uint32_t bytes = word(operand::length) * sizeof(ListStep);
  buffers_.push_back({"list", word(operand::list), bytes, false});
  launch(ControllerCommand::list, at);
}

void Controller::launch(ControllerCommand command, Cycles at) {
  command_ = command;
  begin(name_of(command), at);
  context_.listener.uses_buffers(device().name, buffers_);
  commanded_.notify(context_.clock.until(at + 1));
}

void Controller::serve() {
  while (true) {
    sc_core::wait(commanded_);
    const std::uint32_t error = run_command();
    if (command_ == ControllerCommand::list) {
      word(operand::step) = lists_->index() | lists_->action() << 16;
      lists_->wait_for_blocks();
    }
    context_.listener.uses_buffers(device().name, {});
    finish(context_.clock.now(), error);
  }
}

// Returns the error bits.
std::uint32_t Controller::run_command() {
  try {
    if (command_ == ControllerCommand::keygen) keygen();
    if (command_ == ControllerCommand::encrypt) encrypt();
    if (command_ == ControllerCommand::decrypt) masked_ ? decrypt_masked() : decrypt();
    if (command_ == ControllerCommand::list)
      lists_->run(buffers_.back(), std::span(buffers_).first(buffers_.size() - 1));
    return 0;
  } catch (const Dma::Fault& fault) {
    word(operand::fault) = fault.address;
    context_.listener.misuse(
        context_.clock.now(), "DMA to nowhere",
        fmt::format("DMA to nowhere: there is no memory at {:#010x}, so the controller abandons {}",
                    fault.address, operation()));
    return operand::error_bus;
  } catch (const ListFault& fault) {
    context_.listener.misuse(context_.clock.now(), "bad step",
                             fmt::format("the controller abandons the list at step {}: {}",
                                         lists_->index(), fault.what()));
    return fault.error;
  }
}

// p = r1 - a r2
void Controller::keygen() {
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
void Controller::encrypt() {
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
void Controller::decrypt() {
  load(operand::secret, kSmall);
  load(operand::c1, 0);
  load(operand::c2, 1);
  multiply({.w = 1, .d = 0, .b = kSmall, .u = 1});
  store_message(1, std::nullopt);
}

// The shares get a fresh mask, and their products meet only in the decoder. The loads hide the
// varying time that the mask takes, and the ciphertext keeps one share from following the other on
// the bus.
void Controller::decrypt_masked() {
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

void Controller::start_sampling(SamplerCommand command, unsigned slot) {
  namespace map = regs::sampler;
  sampler_->wait_until_idle();
  dma_.write_register(map::base + map::target.offset, slot);
  dma_.write_register(map::base + map::command.offset, static_cast<std::uint32_t>(command));
}

void Controller::sample(SamplerCommand command, unsigned slot) {
  start_sampling(command, slot);
  await(*sampler_);
}

void Controller::start_multiplying(const Product& product) {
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

void Controller::multiply(const Product& product) {
  start_multiplying(product);
  await(*multiplier_);
}

void Controller::await(const Accelerator& block) {
  block.wait_until_idle();
  dma_.write_register(block.device().base + operand::status.offset, operand::status_done);
}

// The address is the one that the register held when the command was given.
std::uint32_t Controller::address_of(const Spec& operand) const {
  return std::ranges::find(buffers_, std::string_view(operand.name), &DmaBuffer::name)->address;
}

void Controller::load(const Spec& operand, unsigned slot) {
  Burst buffer{};
  dma_.in_bursts(ring_.polynomial_bytes(), [&](std::size_t offset, std::size_t size) {
    dma_.burst(address_of(operand) + offset, {buffer.data(), size}, false);
    dma_.access_slot(slot, offset, {buffer.data(), size}, true);
  });
}

void Controller::store(unsigned slot, const Spec& operand) {
  Burst buffer{};
  dma_.in_bursts(ring_.polynomial_bytes(), [&](std::size_t offset, std::size_t size) {
    dma_.access_slot(slot, offset, {buffer.data(), size}, false);
    dma_.burst(address_of(operand) + offset, {buffer.data(), size}, true);
  });
}

// Adds or subtracts the mask, and leaves the share both in its slot and in RAM.
void Controller::remask(const Spec& operand, int sign, unsigned slot) {
  Burst share_buffer{};
  Burst mask_buffer{};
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

void Controller::load_message(unsigned slot) {
  std::vector<std::uint8_t> message(ring_.n / 8);
  dma_.in_bursts(message.size(), [&](std::size_t offset, std::size_t size) {
    dma_.burst(address_of(operand::message) + offset, {&message[offset], size}, false);
  });
  std::vector<std::uint8_t> values(ring_.polynomial_bytes());
  for (unsigned i = 0; i < ring_.n; ++i)
    ring_.store(values, i, (message[i / 8] >> i % 8 & 1) * (ring_.q / 2));
  dma_.stream_slot(slot, 0, values, true);
}

void Controller::store_message(unsigned slot, std::optional<unsigned> addend) {
  std::vector<std::uint8_t> values(ring_.polynomial_bytes());
  std::vector<std::uint8_t> others(values.size());
  dma_.stream_slot(slot, 0, values, false);
  if (addend) dma_.stream_slot(*addend, 0, others, false);
  std::vector<std::uint8_t> message(ring_.n / 8);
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
