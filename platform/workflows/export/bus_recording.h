#pragma once

#include <vector>

#include "platform/base/new_files.h"
#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// All that passes the accelerators' ports during a run, in the cycles in which their RTL has it.
struct BusTraffic {
  struct Access {
    Cycles setup;  // the cycle of APB's first phase
    bool write, fails;
    std::uint32_t address, strobes, data;
  };
  struct Beat {
    bool write, fails;
    std::uint32_t address;
    Cycles wait_states;
    std::vector<std::uint8_t> bytes;
  };
  struct Levels {
    Cycles from;
    std::uint32_t interrupts;
  };

  std::vector<Access> accesses;
  std::vector<Beat> beats;
  std::vector<Levels> levels;
  Cycles end = 0;

  // These are what the exported test bench reads.
  [[nodiscard]] Files vectors() const;
};

class BusRecording final : public RunObserver, private traces::ProbeListener {
 public:
  explicit BusRecording(Simulation& simulation);
  ~BusRecording() override;

  [[nodiscard]] const BusTraffic& traffic() const { return traffic_; }

 private:
  void transferred(std::string_view initiator, const models::Transfer& transfer, Cycles cycles,
                   bool succeeded) override;
  void finished(const Outcome& outcome) override;
  void chunk(const traces::Probe&, Cycles, std::size_t) override {}
  void change(const traces::Probe& probe, std::size_t signal, Cycles at, std::uint32_t value,
              unsigned amount) override;
  void clocked(const traces::Probe&, Cycles, Cycles) override {}

  Simulation& simulation_;
  BusTraffic traffic_;
  std::map<std::size_t, std::uint32_t> bit_of_wire_;
};

// The bundled firmware may repeat its operations, which would add nothing to a recording.
Until each_operation_once(const Design& design);

}  // namespace ringvp::platform
