#include "models/block/accelerator.h"

#include <fmt/core.h>

namespace ringvp::models {

namespace shared = regs::accelerator;

Accelerator* find_block(Blocks blocks, std::string_view name) {
  for (const auto& block : blocks) {
    if (block->device().name == name) return block.get();
  }
  return nullptr;
}

Accelerator::Accelerator(const sc_core::sc_module_name& name, const BlockContext& context)
    : RegisterFile(name, context.chip, context.descriptor.device.size,
                   context.descriptor.device.registers),
      device_(context.descriptor.device),
      component_(context.descriptor.component()),
      power_domain_(context.descriptor.power_domain) {}

void Accelerator::wait_until_idle() const {
  while (busy()) sc_core::wait(idle_);
}

void Accelerator::reset(Cycles at) {
  RegisterFile::reset(at);
  secrets().fill(device_.base, device_.size, {});
  operation_ = {};
  done_ = interrupt_enabled_ = false;
  errors_ = 0;
  drive_interrupt(at);
}

void Accelerator::begin(std::string_view operation, Cycles at) {
  operation_ = operation;
  started_ = at;
  done_ = false;
}

void Accelerator::finish(Cycles at, std::uint32_t error) {
  context_.listener.completed({component_, operation_, started_, at - started_});
  operation_ = {};
  done_ = true;
  errors_ |= error;
  drive_interrupt(at);
  idle_.notify();
}

void Accelerator::refuse(std::uint32_t error, Cycles at, const std::string& reason) {
  errors_ |= error;
  done_ = true;
  context_.listener.misuse(at, "refused",
                           fmt::format("the {} refuses the command: {}", basename(), reason));
}

void Accelerator::refuse_unknown(std::uint32_t command, Cycles at) {
  refuse(kBadCommand, at, fmt::format("in this design it has no command {}", command));
}

void Accelerator::refuse_while_busy(Cycles at) {
  errors_ |= shared::error_busy;
  context_.listener.misuse(at, "busy",
                           fmt::format("command while busy: the {} refuses it, and goes on with {}",
                                       basename(), operation_));
}

tlm::tlm_response_status Accelerator::access(const Access& access) {
  if (!access.debug) settle(access.at);
  if (access.write) check_steering(access.offset);
  return RegisterFile::access(access);
}

void Accelerator::check_steering(std::uint32_t offset) {
  const Secrecy written = secrets().any_of(device_.base + offset, 4);
  if (!written) return;
  for (const Spec& spec : device_.registers) {
    if (offset - spec.offset >= 4 * spec.count || takes_data(spec)) continue;
    const bool is_shared = spec.offset <= shared::interrupt_enable.offset;
    context_.listener.steered_by_secret(
        {is_shared ? SecretUse::Kind::branch : SecretUse::Kind::address, written.origin},
        fmt::format("the register {}.{}", basename(), spec.name));
  }
}

std::uint32_t Accelerator::read(const Spec& spec, unsigned index, const Access& /*access*/) {
  if (spec == shared::status) {
    return (busy() ? shared::status_busy : 0) | (done_ ? shared::status_done : 0) |
           (errors_ != 0 ? shared::status_error : 0);
  }
  return spec == shared::error ? errors_ : word(spec, index);
}

void Accelerator::write(const Spec& spec, unsigned index, std::uint32_t value, Cycles at) {
  if (spec != shared::error) word(spec, index) = value;
  if (spec.offset > shared::interrupt_enable.offset) return;
  if (spec == shared::command) busy() ? refuse_while_busy(at) : start(value, at);
  if (spec == shared::status && value != 0) done_ = false;
  if (spec == shared::error) errors_ &= ~value;
  if (spec == shared::interrupt_enable) interrupt_enabled_ = value != 0;
  drive_interrupt(at);
}

}  // namespace ringvp::models
