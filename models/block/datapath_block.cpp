#include "models/block/datapath_block.h"

namespace ringvp::models {

DatapathBlock::DatapathBlock(const sc_core::sc_module_name& name, const BlockContext& context)
    : Accelerator(name, context), schedule_(context.schedule), polyram_(context.polyram) {
  on_event(ended_, "end", [this] { settle(context_.clock.now()); });
}

void DatapathBlock::reset(Cycles at) {
  ended_.cancel();
  schedule_.abandon(datapath(), at);
  for (Datapath* each : datapaths()) each->forget();
  Accelerator::reset(at);
}

std::vector<BlockPart> DatapathBlock::parts() {
  std::vector<BlockPart> parts;
  for (Datapath* each : datapaths())
    parts.push_back({BlockPart::Kind::datapath, &each->probe(), &each->declaration()});
  return parts;
}

void DatapathBlock::follow_secrets(SlotUse slots) {
  Secrecy inputs = secrecy_of_slots(slots.read);
  for (const Spec& spec : device().registers) {
    if (takes_data(spec) && spec.writable != 0) inputs = inputs | secrecy_of(spec);
  }
  set_secrecy_of_slots(slots.written, inputs);
  for (const Spec& spec : device().registers) {
    if (takes_data(spec) && spec.readable != 0) set_secrecy(spec, inputs);
  }
}

Secrecy DatapathBlock::secrecy_of_slots(std::uint32_t slots) const {
  Secrecy any;
  for (; slots != 0; slots &= slots - 1) {
    const unsigned slot = std::countr_zero(slots);
    any = any | secrets().any_of(PolyRam::address_of(slot), polyram_.size_of(slot));
  }
  return any;
}

void DatapathBlock::set_secrecy_of_slots(std::uint32_t slots, Secrecy secrecy) const {
  for (; slots != 0; slots &= slots - 1) {
    const unsigned slot = std::countr_zero(slots);
    secrets().fill(PolyRam::address_of(slot), polyram_.size_of(slot), secrecy);
  }
}

bool DatapathBlock::go_on(Cycles /*at*/) {
  const Cycles left = datapath().cycles_left();
  if (left != 0) extend(left);
  return left != 0;
}

void DatapathBlock::extend(Cycles cycles) {
  schedule_.add(datapath(), slots_, end_, cycles);
  promise(cycles);
}

void DatapathBlock::pause(Cycles cycles) {
  schedule_.hold(datapath(), slots_, end_ + cycles);
  promise(cycles);
}

void DatapathBlock::promise(Cycles cycles) {
  end_ += cycles;
  ended_.notify(context_.clock.until(end_));
}

void DatapathBlock::settle(Cycles at) {
  while (busy() && at >= end_) {
    ended_.cancel();
    schedule_.catch_up(end_);
    if (go_on(end_)) continue;
    conclude();
    finish(end_);
  }
}

}  // namespace ringvp::models
