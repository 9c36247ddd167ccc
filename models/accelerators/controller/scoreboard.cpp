#include "models/accelerators/controller/scoreboard.h"

#include <fmt/core.h>

#include "models/accelerators/controller/list_step.h"

namespace ringvp::models {

void Scoreboard::connect(Blocks blocks) {
  for (const auto& block : blocks) {
    if (block->device().base != regs::controller::base) entries_.push_back({block.get()});
  }
}

void Scoreboard::take_over() {
  wait_for_all();
  for (Entry& entry : entries_) {
    entry.slots = 0;
    if (entry.block->errors() != 0) take_errors(*entry.block);
  }
}

// A command that somebody else gave the block while it was busy has done the list no harm.
std::uint32_t Scoreboard::take_errors(const Accelerator& block) {
  const std::uint32_t errors = block.errors();
  dma_.write_register(block.device().base + regs::accelerator::error.offset,
                      regs::accelerator::error.writable);
  return errors & ~regs::accelerator::error_busy;
}

void Scoreboard::settle(const Accelerator& block) {
  block.wait_until_idle();
  if (const std::uint32_t errors = take_errors(block))
    throw ListFault(errors, fmt::format("the {} has refused it", block.device().name));
}

void Scoreboard::require_fit(const Accelerator& block, std::initializer_list<Operand> operands) {
  for (const auto& [spec, value] : operands) {
    if ((value & ~spec.writable) == 0) continue;
    throw ListFault(regs::accelerator::error_operand,
                    fmt::format("{} does not fit {}.{}", value, block.device().name, spec.name));
  }
}

const Accelerator& Scoreboard::block(std::string_view name) const {
  for (const Entry& entry : entries_) {
    if (entry.block->device().name == name) return *entry.block;
  }
  throw ListFault(regs::accelerator::error_command, fmt::format("this design has no {}", name));
}

const Accelerator& Scoreboard::block_at(std::uint32_t base) const {
  for (const Entry& entry : entries_) {
    if (entry.block->device().base == base) return *entry.block;
  }
  throw ListFault(regs::accelerator::error_command,
                  fmt::format("there is no other block at {:#010x}", base));
}

void Scoreboard::start(const Accelerator& block, std::uint32_t slots,
                       std::initializer_list<Operand> operands, std::uint32_t command) {
  const regs::Device& device = block.device();
  require_fit(block, operands);
  block.wait_until_idle();
  // The operands go ahead while another block finishes with the slots.
  for (const auto& [spec, value] : operands) dma_.write_register(device.base + spec.offset, value);
  wait_for_slots(slots);
  dma_.write_register(device.base + regs::accelerator::command.offset, command);
  if (!block.busy() && (block.errors() & ~regs::accelerator::error_busy) != 0) settle(block);
  std::ranges::find(entries_, &block, &Entry::block)->slots = slots;
}

void Scoreboard::wait_for_slots(std::uint32_t slots) const {
  for (const Entry& entry : entries_) {
    if ((entry.slots & slots) != 0) entry.block->wait_until_idle();
  }
}

void Scoreboard::wait_for_all() const {
  for (const Entry& entry : entries_) entry.block->wait_until_idle();
}

}  // namespace ringvp::models
