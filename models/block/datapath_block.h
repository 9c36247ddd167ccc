#pragma once

#include "models/block/accelerator.h"
#include "models/block/polyram.h"
#include "models/block/schedule.h"

namespace ringvp {

// A block around a datapath. It sleeps through an operation, whose length it knows at the start.
class DatapathBlock : public Accelerator {
 public:
  [[nodiscard]] virtual Datapath& datapath() = 0;
  void reset(Cycles at) override;

 protected:
  DatapathBlock(const sc_core::sc_module_name& name, const Context& context, Component component,
                std::span<const Spec> specs, Schedule& schedule, PolyRam& polyram);

  // Starts the datapath through `launch`, which returns the operation's cycles.
  template <typename Launch>
  void run(std::string_view operation, SlotUse slots, Cycles at, Launch launch) {
    schedule_.catch_up(at);
    polyram_.lend(basename(), slots, at);
    end_ = at + launch();
    schedule_.add(datapath(), slots, at, end_ - at);
    begin(operation, at);
    ended_.notify(context_.clock.until(end_));
  }
  // The operation's last cycle has been simulated.
  virtual void conclude() {}

  Schedule& schedule_;
  PolyRam& polyram_;

 private:
  void settle(Cycles at) final;

  Cycles end_ = 0;
  sc_core::sc_event ended_;
};

}  // namespace ringvp
