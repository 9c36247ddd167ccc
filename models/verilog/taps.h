#pragma once

#include "models/block/datapath.h"
#include "models/verilog/module.h"

namespace ringvp::models {

// Where a probe's signal is found in the recorded state of a cycle.
struct Tap {
  VerilogNet net;
  unsigned copy_bits;    // from one copy to the next
  unsigned per_one = 0;  // A signal that is no wire counts so much for each of the net's ones.

  // Sums the toggles, or those ones, over `cycles` states. One more state lies before the first.
  [[nodiscard]] std::uint64_t count(const std::uint8_t* states, std::size_t stride,
                                    std::size_t cycles) const;
  void fill(traces::Column column, const traces::Signal& signal, std::ptrdiff_t cycle,
            const std::uint8_t* state) const;
};

// A module as a datapath. Each signal has its tap.
struct TappedModule {
  explicit TappedModule(VerilogModule loaded);

  // The port has a part for each lane.
  void add_memory_pins(const std::string& port, unsigned lanes);
  void add_accesses(const traces::Signal& signal, const std::string& port, unsigned per_one);

  // A recorded state is followed by a byte that says whether a clock edge began its cycle.
  [[nodiscard]] std::size_t edge_offset() const { return 8 * module.visible.size(); }

  VerilogModule module;
  Declaration declaration;
  std::vector<Tap> taps;

 private:
  void add(traces::Signal signal, const Tap& tap);
};

}  // namespace ringvp::models
