#include "traces/recording/instrument_set.h"

namespace ringvp::traces {

InstrumentSet::InstrumentSet(const Tariff& tariff) {
  for (const Tariff::OfProbe& priced : tariff.probes) branches_.emplace_back(priced.probe);
}

void InstrumentSet::add(Instrument& instrument) {
  instruments_.push_back(&instrument);
  for (Branch& branch : branches_) {
    if (instrument.wants(*branch.probe)) branch.listeners.push_back(&instrument);
  }
}

void InstrumentSet::remove(const Instrument& instrument) {
  std::erase(instruments_, &instrument);
  for (Branch& branch : branches_) std::erase(branch.listeners, &instrument);
}

void InstrumentSet::open(Cycles first) {
  open_ = true;
  for (Branch& branch : branches_) {
    if (branch.listeners.empty()) continue;
    branch.probe->set_listener(branch.listeners.size() == 1 ? branch.listeners[0] : &branch);
  }
  for (Instrument* instrument : instruments_) instrument->open(first);
}

void InstrumentSet::settle(Cycles before) {
  for (Instrument* instrument : instruments_) instrument->settle(before);
}

void InstrumentSet::close(Cycles end) {
  open_ = false;
  for (Branch& branch : branches_) {
    if (!branch.listeners.empty()) branch.probe->set_listener(nullptr);
  }
  for (Instrument* instrument : instruments_) instrument->close(end);
}

void InstrumentSet::Branch::chunk(const Probe& from, Cycles first, std::size_t count) {
  for (ProbeListener* listener : listeners) listener->chunk(from, first, count);
}

void InstrumentSet::Branch::change(const Probe& from, std::size_t signal, Cycles at,
                                   std::uint32_t value, unsigned amount) {
  for (ProbeListener* listener : listeners) listener->change(from, signal, at, value, amount);
}

void InstrumentSet::Branch::clocked(const Probe& from, Cycles first, Cycles count) {
  for (ProbeListener* listener : listeners) listener->clocked(from, first, count);
}

}  // namespace ringvp::traces
