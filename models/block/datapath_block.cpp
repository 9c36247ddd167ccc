#include "models/block/datapath_block.h"

namespace ringvp {

DatapathBlock::DatapathBlock(const sc_core::sc_module_name& name, const Context& context,
                             Component component, std::span<const Spec> specs, Schedule& schedule,
                             PolyRam& polyram)
    : Accelerator(name, context, component, specs), schedule_(schedule), polyram_(polyram) {
  on_event(ended_, "end", [this] { settle(context_.clock.now()); });
}

void DatapathBlock::reset(Cycles at) {
  ended_.cancel();
  schedule_.abandon(datapath(), at);
  Accelerator::reset(at);
}

void DatapathBlock::settle(Cycles at) {
  if (!busy() || at < end_) return;
  ended_.cancel();
  schedule_.catch_up(end_);
  conclude();
  finish(end_);
}

}  // namespace ringvp
