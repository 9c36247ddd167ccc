#pragma once

#include "platform/design/technology/cost.h"

namespace ringvp::platform {

// Main RAM, or the banks of some polynomials of one shape.
struct Memory {
  unsigned words;
  unsigned bits;  // of a word
  bool of_flops = false;
  unsigned copies = 1;         // Each has the words above, and a port of its own.
  bool has_two_ports = false;  // Any two words can be reached in one cycle.
};

struct MemoryCost {
  double read_pj = 0, write_pj = 0;  // for each word
  double pin_toggle_pj = 0;          // of a data or address pin
  double overwrite_pj = 0;           // for each stored bit that a write flips
  // These are of all the copies.
  double clock_pj = 0;  // for every cycle, but only if clocks are not gated
  double area_ge = 0;
  double leakage_uw = 0;
  Basis basis = Basis::estimated;

  // This is for each count of a signal, and 0 unless the signal is a memory's.
  [[nodiscard]] double pj_of(traces::SignalKind kind) const;
};

// No figure is below that of a memory with fewer words.
MemoryCost memory_cost(const Technology& technology, Memory memory);

MemoryCost main_ram_cost(const Technology& technology, unsigned kib, unsigned ports);

MemoryCost flash_cost(const Technology& technology, unsigned kib);

}  // namespace ringvp::platform
