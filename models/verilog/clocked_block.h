#pragma once

#include "models/block/accelerator.h"
#include "models/block/schedule.h"
#include "models/verilog/circuit.h"

namespace ringvp::models {

// A user's block that the CPU talks to through its ports. Between two exchanges it works for as
// long as `busy` is high or, without that port, until a clock edge changes nothing. It does so
// ahead of time, to know when it will interrupt, and the next exchange takes back what has not yet
// happened.
class ClockedBlock : public Accelerator {
 public:
  static constexpr Cycles kLongestWait = 1 << 20;

  [[nodiscard]] std::vector<BlockPart> parts() override;
  [[nodiscard]] bool interrupts() const override { return level_; }
  [[nodiscard]] bool has_interrupt_wire() const override { return irq_.width != 0; }
  void reset(Cycles at) override;
  void switch_on(Cycles awake_at) override;

 protected:
  ClockedBlock(const sc_core::sc_module_name& name, const BlockContext& context,
               const TappedModule& tapped);

  // An exchange is `open`, then `sample` and the circuit's `edge` for each cycle, then `close`.
  void open(Cycles at);
  // False if the block has broken down, or has kept the CPU waiting for that port too long.
  bool sample(const char* awaited);
  // Returns the cycle after the exchange.
  Cycles close();
  void catch_up(Cycles at) { schedule_.catch_up(at); }
  [[nodiscard]] Circuit& circuit() { return datapath_.circuit; }

  // Nothing is known of what the Verilog does with a secret, so all that it gives from then on may
  // depend on it, until it is reset.
  Secrecy held_;

 private:
  struct Recorded final : Datapath {
    Recorded(const TappedModule& tapped, const Context& chip)
        : Datapath(tapped.declaration), circuit(tapped, probe(), chip) {}
    std::size_t simulate(std::size_t most) override { return circuit.replay(most); }

    Circuit circuit;
  };
  struct Level {
    Cycles from;
    bool is_high;
  };

  void start(std::uint32_t /*command*/, Cycles /*at*/) override {}
  void record();
  void replay_exchange();
  void look_ahead();
  void wake();
  void wake_when_due();

  Schedule& schedule_;
  Recorded datapath_;
  VerilogNet irq_, gate_;
  sc_core::sc_event due_;
  std::deque<Level> levels_;  // that `irq` is going to take
  bool level_ = false;

  Cycles opened_ = 0, closed_ = 0;  // of the last exchange
  Cycles known_until_ = 0;
  Cycles horizon_ = 2;  // It looks so far ahead.
  bool goes_on_ = true;
};

}  // namespace ringvp::models
