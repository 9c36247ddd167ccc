#pragma once

#include <memory>
#include <vector>

#include "models/accelerators/controller/controller.h"
#include "models/block/datapath_block.h"
#include "models/bus/router.h"

namespace ringvp {

// A design's accelerators and polynomial RAM.
class Subsystem : public sc_core::sc_module {
 public:
  // The design has a multiplier. Maps the blocks at the chip's addresses, and binds the
  // controller as an initiator.
  Subsystem(const sc_core::sc_module_name& name, const Context& context, const Hardware& hardware,
            Router& router);

  // From a thread that is not the controller's.
  void reset(Cycles at);

  [[nodiscard]] Schedule& schedule() { return schedule_; }
  [[nodiscard]] PolyRam& polyram() { return polyram_; }
  [[nodiscard]] Controller* controller() const { return controller_.get(); }
  [[nodiscard]] const std::vector<std::unique_ptr<DatapathBlock>>& datapath_blocks() const {
    return datapath_blocks_;
  }
  [[nodiscard]] std::vector<Accelerator*> blocks() const;

 private:
  Schedule schedule_;
  PolyRam polyram_;
  std::vector<std::unique_ptr<DatapathBlock>> datapath_blocks_;
  std::unique_ptr<Controller> controller_;
};

}  // namespace ringvp
