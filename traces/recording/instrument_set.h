#pragma once

#include <vector>

#include "traces/energy.h"
#include "traces/recording/instrument.h"

namespace ringvp::traces {

// Connects instruments to the probes that they want, for as long as a stretch is open.
class InstrumentSet {
 public:
  explicit InstrumentSet(const Tariff& tariff);

  void add(Instrument& instrument);
  void remove(const Instrument& instrument);  // while no stretch is open

  [[nodiscard]] bool is_open() const { return open_; }
  void open(Cycles first);
  void settle(Cycles before);
  void close(Cycles end);

 private:
  struct Branch : ProbeListener {
    explicit Branch(Probe* probe) : probe(probe) {}
    void chunk(const Probe& from, Cycles first, std::size_t count) override;
    void change(const Probe& from, std::size_t signal, Cycles at, std::uint32_t value,
                unsigned amount) override;
    void clocked(const Probe& from, Cycles first, Cycles count) override;

    Probe* probe;
    std::vector<ProbeListener*> listeners;
  };

  std::vector<Branch> branches_;
  std::vector<Instrument*> instruments_;
  bool open_ = false;
};

}  // namespace ringvp::traces
