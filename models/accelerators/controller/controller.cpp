#include "models/accelerators/controller/controller.h"

#include <fmt/core.h>

namespace ringvp::models {
namespace operand = regs::controller;
using regs::ControllerCommand;

Controller::Controller(const sc_core::sc_module_name& name, const BlockContext& context,
                       unsigned shares)
    : Accelerator(name, context),
      ring_(context.parameters.ring),
      masked_(shares == 2),
      dma_(context, masked_) {
  if (!context.parameters.needs.separate_transforms)
    lwe_.emplace(context.parameters, dma_, masked_);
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
  if (lwe_) lwe_->connect(blocks);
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
  if (!lwe_ || !lwe_->has(command)) return refuse_unknown(code, at);
  const bool keygen = command == ControllerCommand::keygen;
  const bool encrypt = command == ControllerCommand::encrypt;
  const bool decrypt = command == ControllerCommand::decrypt;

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
      lists_->finish();
    }
    context_.listener.uses_buffers(device().name, {});
    finish(context_.clock.now(), error);
  }
}

// Returns the error bits.
std::uint32_t Controller::run_command() {
  try {
    if (command_ == ControllerCommand::list) {
      lists_->run(buffers_.back(), std::span(buffers_).first(buffers_.size() - 1));
    } else {
      lwe_->run(command_, buffers_);
    }
    return 0;
  } catch (const Dma::Fault& fault) {
    word(operand::fault) = fault.address;
    context_.listener.misuse(
        context_.clock.now(), "DMA to nowhere",
        fmt::format(
            "DMA to nowhere: there is no memory at {:#010x}{}, so the controller abandons {}",
            fault.address, fault.is_in_flash ? " that can be written" : "", operation()));
    return operand::error_bus;
  } catch (const ListFault& fault) {
    context_.listener.misuse(context_.clock.now(), "bad step",
                             fmt::format("the controller abandons the list at step {}: {}",
                                         lists_->index(), fault.what()));
    return fault.error;
  }
}

}  // namespace ringvp::models
