#pragma once

#include <memory>
#include <vector>
#include "models/block/accelerator.h"
#include "models/block/polyram.h"
#include "models/bus/router.h"
#include "models/cpu/coprocessor.h"
#include "models/subsystem/configuration.h"

namespace ringvp::models {

// A design's accelerators, their polynomial RAM, and the registers that tell firmware of them.
class Subsystem : public sc_core::sc_module {
 public:
  // Maps each device on the router. Throws std::invalid_argument if two blocks share a name, an
  // address or an interrupt line.
  Subsystem(const sc_core::sc_module_name& name, const Context& context,
            const Parameters& parameters, std::span<const BlockDescriptor> blocks,
            std::uint64_t seed, Router& router);

  // This is for a thread that is no block's own.
  void reset(Cycles at);

  [[nodiscard]] Schedule& schedule() { return schedule_; }
  [[nodiscard]] Configuration& configuration() { return configuration_; }
  [[nodiscard]] PolyRam& polyram() { return polyram_; }
  [[nodiscard]] const std::vector<std::unique_ptr<Accelerator>>& blocks() const { return blocks_; }
  [[nodiscard]] Coprocessor* coprocessor() const;  // There may be none.
  // The manual lists blocks in this order.
  [[nodiscard]] std::vector<const Accelerator*> blocks_by_address() const;

 private:
  Schedule schedule_;
  PolyRam polyram_;
  Configuration configuration_;
  std::vector<std::unique_ptr<Accelerator>> blocks_;
};

// The devices of these blocks and of the bundled ones that they lack, by interrupt line. A place in
// the address map and its line stay reserved in a chip that leaves the block out.
std::vector<regs::Device> reserved_devices(std::span<const BlockDescriptor> blocks);

}  // namespace ringvp::models
