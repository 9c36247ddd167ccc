#pragma once

#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

#include "platform/workflows/calibration/gates/circuit.h"

namespace ringvp::platform {

// A netlist does not do what its model does.
class NetlistMismatch : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Simulates a netlist event by event, each gate with its own delay, so that glitches count. A gate
// swallows a pulse that is shorter than its delay. Flip-flops and inputs start at 0.
class GateSimulator {
 public:
  struct Spent {
    double clock_pj = 0, logic_pj = 0;
  };

  // The critical path takes this long, and no gate takes longer.
  static constexpr unsigned kPathTicks = 2047;

  GateSimulator(const Netlist& netlist, const Circuit& circuit);

  // The input takes the value soon after the next rising edge, as if from a flip-flop.
  void set(Net input, bool value);
  // Runs from a rising edge until all is still. Gives the energy in pJ, the clock's included.
  // Without the edge, only the inputs change.
  double cycle(bool has_edge = true);

  [[nodiscard]] bool value(Net net) const { return gates_[net].value; }
  // The clock's part of the last cycle's energy.
  [[nodiscard]] double clock_pj() const { return clock_pj_; }
  // What each of the netlist's parts has spent since the last call.
  std::vector<Spent> take_spent() {
    return std::exchange(spent_, std::vector<Spent>(spent_.size()));
  }
  [[nodiscard]] unsigned delay_ticks(Net net, Edge edge) const { return gates_[net].delay[edge]; }

 private:
  // Each net is the output of one gate. A flip-flop's is a function of its pins and its state, and
  // an input's of its state alone.
  struct Gate {
    TruthTable function = kInputTables[kState];
    std::uint32_t due = 0;  // when the value will change; 0 if it will not
    ByEdge<std::uint16_t> delay{1, 1};
    std::uint32_t first_reader = 0, readers = 0;
    std::uint8_t inputs = 0;
    std::uint8_t part = 0;
    bool value = false;
    bool touched = false;
  };
  struct Reader {
    std::uint32_t gate : 24, pin_mask : 8;
  };
  struct Register {
    Net output, clock;
    const LibraryCell::FlipFlop* flip_flop;
  };

  void set_state(Net net, bool state);
  void touch(std::uint32_t net);
  void evaluate_touched();
  double settle();

  const Circuit& circuit_;
  Net clock_;
  std::vector<Gate> gates_;
  std::vector<Reader> readers_;
  std::vector<Register> registers_;
  std::vector<bool> pulses_;  // for each net of the clock tree, in this cycle
  std::vector<std::uint32_t> touched_;
  std::vector<std::vector<std::uint32_t>> wheel_{kPathTicks + 1};  // the nets due, by tick
  std::size_t waiting_ = 0;                                        // in the wheel
  std::uint32_t now_ = 0;
  double clock_pj_ = 0;
  std::vector<Spent> spent_;
};

}  // namespace ringvp::platform
