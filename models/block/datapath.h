#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "traces/probe.h"

namespace ringvp::models {

// All that the rest of the product knows of a datapath. Its energy and area follow from this.
struct Declaration {
  std::string name;  // the twin's module, such as `signed_multiplier`
  // The twin's Verilog parameters. With the name, they identify a calibration.
  std::map<std::string, unsigned> parameters;
  std::vector<traces::Signal> signals;
  unsigned memory_ports = 1;         // coefficients of one polynomial accessed in a cycle
  unsigned scratch_polynomials = 0;  // private working memory, which polynomial RAM pays for
  bool pairs_rows = false;           // Its ports reach two rows of a slot, as a butterfly does.
  bool needs_flop_slots = false;     // No SRAM could give it a whole polynomial at once.
  unsigned instances = 1;            // of the twin, side by side; each has one copy of every wire
  bool is_never_gated = false;
  // Where a clock edge does not begin every cycle of its work, this signal counts the edges.
  std::optional<std::size_t> clock_signal;
  std::vector<std::string> warnings;
};

// Bit-accurate hardware in plain C++. Started on operands, it advances by any number of cycles;
// how they are split changes nothing. It reads and writes its operands in the cycle in which the
// hardware would, so they may change between two calls.
class Datapath {
 public:
  virtual ~Datapath() = default;

  [[nodiscard]] const Declaration& declaration() const { return declaration_; }
  [[nodiscard]] traces::Probe& probe() { return probe_; }

  // This must not go past the cycles that the operation has promised.
  void advance(Cycles cycles) {
    while (cycles != 0) {
      const std::size_t done = simulate(std::min<Cycles>(cycles, probe_.capacity()));
      probe_.commit(done);
      cycles -= done;
    }
  }

  // An operation may not know its length when it starts, and then promises only a least one. Once
  // that has passed, this gives the least number of further cycles: 0 if the operation is done.
  [[nodiscard]] virtual Cycles cycles_left() const { return 0; }
  // Whatever it keeps from one operation to the next returns to its value at power-on.
  virtual void forget() {}

 protected:
  explicit Datapath(Declaration declaration)
      : declaration_(std::move(declaration)), probe_(declaration_.signals) {}

  // Fills the probe's columns for at least one and at most `most` cycles, and says how many.
  virtual std::size_t simulate(std::size_t most) = 0;

 private:
  Declaration declaration_;
  traces::Probe probe_;
};

}  // namespace ringvp::models
