#include "models/subsystem/subsystem.h"

#include "models/accelerators/keccak/keccak.h"
#include "models/accelerators/multiplier/multiplier.h"
#include "models/accelerators/sampler/sampler.h"

namespace ringvp {

Subsystem::Subsystem(const sc_core::sc_module_name& name, const Context& context,
                     const Hardware& hardware, Router& router)
    : sc_module(name), polyram_("polyram", context, hardware, schedule_) {
  router.map(regs::polyram::base, regs::polyram::size).bind(polyram_.socket);
  const auto add = [&](std::uint32_t base, std::unique_ptr<DatapathBlock> block) {
    router.map(base, regs::controller::size).bind(block->socket);
    block->datapath().probe().set_counting(context.counting);
    return datapath_blocks_.emplace_back(std::move(block)).get();
  };
  const Accelerator* sampler = nullptr;
  if (hardware.sampler) {
    sampler =
        add(regs::sampler::base,
            std::make_unique<Sampler>("sampler", context, *hardware.sampler, schedule_, polyram_));
  }
  const Accelerator* multiplier =
      add(regs::multiplier::base,
          std::make_unique<Multiplier>("multiplier", context, hardware, schedule_, polyram_));
  if (hardware.keccak_rounds_per_cycle != 0) {
    add(regs::keccak::base,
        std::make_unique<Keccak>("keccak", context, hardware.keccak_rounds_per_cycle, schedule_,
                                 polyram_));
  }
  if (hardware.controller) {
    controller_ =
        std::make_unique<Controller>("controller", context, hardware, sampler, *multiplier);
    router.map(regs::controller::base, regs::controller::size).bind(controller_->socket);
    controller_->dma.bus.socket.bind(router.in);
  }
}

void Subsystem::reset(Cycles at) {
  for (Accelerator* block : blocks()) block->reset(at);
  polyram_.reset(at);
}

std::vector<Accelerator*> Subsystem::blocks() const {
  std::vector<Accelerator*> blocks;
  if (controller_) blocks.push_back(controller_.get());
  for (const auto& block : datapath_blocks_) blocks.push_back(block.get());
  return blocks;
}

}  // namespace ringvp
