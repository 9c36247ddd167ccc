#include "models/subsystem/subsystem.h"

#include <fmt/format.h>
#include <algorithm>
#include <stdexcept>
#include "models/peripherals/plic.h"
#include "models/subsystem/bundled_blocks.h"

namespace ringvp::models {
namespace {

void refuse_clashes(const std::vector<regs::Device>& devices) {
  for (auto first = devices.begin(); first != devices.end(); ++first) {
    const unsigned line = first->interrupt_line;
    if (line == 0 || line == regs::uart_line || line >= Plic::kSources) {
      throw std::invalid_argument(
          fmt::format("{} needs an interrupt line of its own", first->name));
    }
    for (auto second = first + 1; second != devices.end(); ++second) {
      if (first->name != second->name && first->interrupt_line != second->interrupt_line) continue;
      throw std::invalid_argument(fmt::format(
          "the blocks {} and {} share a name or an interrupt line", first->name, second->name));
    }
  }
}

}  // namespace

Subsystem::Subsystem(const sc_core::sc_module_name& name, const Context& context,
                     const Parameters& parameters, std::span<const BlockDescriptor> blocks,
                     std::uint64_t seed, Router& router)
    : sc_module(name),
      polyram_("polyram", context, parameters, schedule_),
      configuration_("config", context, parameters, blocks, seed) {
  refuse_clashes(reserved_devices(blocks));
  router.map(regs::polyram::base, regs::polyram::size).bind(polyram_.socket);
  for (const BlockDescriptor& descriptor : blocks) {
    auto block = descriptor.make({descriptor, parameters, context, schedule_, polyram_, router});
    router.map(descriptor.device.base, descriptor.device.size).bind(block->socket);
    for (const BlockPart& part : block->parts()) {
      if (part.kind == BlockPart::Kind::datapath) part.probe->set_counting(context.counting);
    }
    blocks_.push_back(std::move(block));
  }
  for (const auto& block : blocks_) block->connect(blocks_);
  router.map(regs::config::base, regs::config::size).bind(configuration_.socket);
}

void Subsystem::reset(Cycles at) {
  // A block may be waiting for an earlier one, and must stop before that one does.
  for (std::size_t i = blocks_.size(); i-- != 0;) blocks_[i]->reset(at);
  polyram_.reset(at);
  configuration_.reset(at);
}

Coprocessor* Subsystem::coprocessor() const {
  for (const auto& block : blocks_) {
    if (auto* found = dynamic_cast<Coprocessor*>(block.get())) return found;
  }
  return nullptr;
}

std::vector<const Accelerator*> Subsystem::blocks_by_address() const {
  std::vector<const Accelerator*> blocks(blocks_.size());
  std::ranges::transform(blocks_, blocks.begin(), [](const auto& block) { return block.get(); });
  std::ranges::sort(blocks, {}, [](const Accelerator* block) { return block->device().base; });
  return blocks;
}

std::vector<regs::Device> reserved_devices(std::span<const BlockDescriptor> blocks) {
  std::vector<regs::Device> devices;
  for (const BlockDescriptor& block : blocks) {
    if (block.device.size != 0) devices.push_back(block.device);
  }
  for (const BlockDescriptor& bundled : bundled_blocks()) {
    if (std::ranges::count(devices, bundled.device.name, &regs::Device::name) != 0) continue;
    devices.push_back(bundled.device);
  }
  std::ranges::sort(devices, {}, &regs::Device::interrupt_line);
  return devices;
}

}  // namespace ringvp::models
