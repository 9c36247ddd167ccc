#pragma once

#include "models/block/datapath.h"
#include "models/lattice/ring.h"

namespace ringvp::models {

// The packer's registers say what these mean. A list of hints is in FIPS 204's encoding: `limit`
// places for the indices of all rows, and then a count for each row.
struct Hinting {
  enum class Command { start, decompose, make, use, pad, check_padding };
  Command command;
  unsigned bits = 4;   // of a high part: 4 or 6
  unsigned limit = 0;  // 1 to kMostHints for `start`; below q for `make`
  ConstPolynomial d, b;
  Polynomial w;
};

// ML-DSA's decomposition and hints, a coefficient a cycle, as rtl/hint_coder.sv does them.
class HintCoder final : public Datapath {
 public:
  static constexpr Ring kRing{256, 8380417};
  static constexpr unsigned kMostHints = 127;

  HintCoder();

  // Returns the cycles that the operation takes, whatever the data.
  Cycles start(const Hinting& operation);
  // This is of the operation's cycles so far.
  [[nodiscard]] bool has_failed() const { return failed_; }
  void forget() override { now_ = {}; }

 private:
  struct Registers {
    unsigned step = 0;
    Coefficient value = 0, shift = 0;                        // the first stage
    Coefficient high = 0, value_after = 0, shift_after = 0;  // the second
    unsigned end = 0;
    unsigned most = 0, row = 0, cursor = 0;  // These last from `start` on.
  };
  struct Wires {
    Coefficient value_in = 0, shift_in = 0, high_next = 0, low = 0, value_out = 0;
    unsigned byte_address = 0, byte_in = 0, byte_out = 0;
    unsigned value_reads = 0, value_writes = 0, byte_reads = 0, byte_writes = 0;
    bool hint = false, fails = false;
  };

  [[nodiscard]] int gamma2() const;
  [[nodiscard]] unsigned parts() const;
  void read_byte(Wires& wires, unsigned address) const;
  void make_hint(Wires& wires, int low) const;
  void use_hint(Wires& wires, int low) const;
  [[nodiscard]] Wires evaluate() const;
  void clock(const Wires& wires);
  std::size_t simulate(std::size_t most) override;

  Hinting operation_{};
  Cycles cycles_ = 0;
  Registers now_;
  bool failed_ = false;
};

}  // namespace ringvp::models
