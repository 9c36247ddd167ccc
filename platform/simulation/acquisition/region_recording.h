#pragma once

#include <string>

#include "platform/simulation/run/simulation.h"
#include "traces/recording/instrument_set.h"

namespace ringvp::platform {

// Has instruments record in each execution of a region, or for the whole run if the name is empty.
class RegionRecording : public RunObserver {
 public:
  // The instruments hold about `quantum` cycles.
  RegionRecording(Simulation& simulation, std::string region, Cycles quantum);

  void add(traces::Instrument& instrument) { instruments_.add(instrument); }
  // This is for a time between two executions.
  void remove(const traces::Instrument& instrument) { instruments_.remove(instrument); }
  // Call this after the last `add`, and before the run.
  void start();
  // No later execution is recorded.
  void finish() { is_finished_ = true; }
  [[nodiscard]] bool is_open() const { return instruments_.is_open(); }
  [[nodiscard]] Cycles opened_at() const { return opened_at_; }

  void region_began(const std::string& name) override;
  void region_ended(const std::string& name, const traces::Activity& spent) override;
  void region_dropped(const std::string& name) override;
  void tick() override;
  void finished(const Outcome& outcome) override;

 private:
  void open();
  void close();

  Simulation& simulation_;
  std::string region_;
  Cycles quantum_;
  traces::InstrumentSet instruments_;
  bool is_finished_ = false;
  Cycles opened_at_ = 0;
  Cycles settled_at_ = 0;
};

}  // namespace ringvp::platform
