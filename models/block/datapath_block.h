#pragma once

#include "models/block/accelerator.h"
#include "models/block/polyram.h"
#include "models/block/schedule.h"

namespace ringvp::models {

// A block around a datapath. It sleeps for as long as the datapath promises that its operation
// takes.
class DatapathBlock : public Accelerator {
 public:
  // The one that runs, or that ran last.
  [[nodiscard]] virtual Datapath& datapath() = 0;
  // A block may have several, which take turns.
  [[nodiscard]] virtual std::vector<Datapath*> datapaths() { return {&datapath()}; }
  [[nodiscard]] std::vector<BlockPart> parts() override;
  void reset(Cycles at) override;

 protected:
  DatapathBlock(const sc_core::sc_module_name& name, const BlockContext& context);

  // Starts the datapath through `launch`, which returns the cycles that the operation takes. If it
  // cannot know them, it returns the least, and the datapath's `cycles_left` says when it is done.
  template <typename Launch>
  void run(std::string_view operation, SlotUse slots, Cycles at, Launch launch) {
    schedule_.catch_up(at);
    polyram_.lend(basename(), slots, at);
    if (!secrets().is_unused()) follow_secrets(slots);
    slots_ = slots;
    end_ = at;
    extend(launch());
    begin(operation, at);
  }
  // Says what becomes of secrets in the operation that is starting. Unless a block knows better,
  // all that it writes depends on all that it reads: slots, and registers that take data.
  virtual void follow_secrets(SlotUse slots);
  [[nodiscard]] Secrecy secrecy_of_slots(std::uint32_t slots) const;
  void set_secrecy_of_slots(std::uint32_t slots, Secrecy secrecy) const;
  // The promised cycles have passed. Returns whether the operation goes on, by `extend` or `pause`.
  virtual bool go_on(Cycles at);
  void extend(Cycles cycles);
  // The datapath stands still meanwhile, and keeps its slots.
  void pause(Cycles cycles);
  // The operation's last cycle has been simulated.
  virtual void conclude() {}
  void settle(Cycles at) final;

  Schedule& schedule_;
  PolyRam& polyram_;

 private:
  void promise(Cycles cycles);

  SlotUse slots_;
  Cycles end_ = 0;  // of the cycles promised so far
  sc_core::sc_event ended_;
};

}  // namespace ringvp::models
