#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

namespace ringvp {

// Every layer counts time in these.
using Cycles = std::uint64_t;
inline constexpr Cycles kNever = std::numeric_limits<Cycles>::max();

}  // namespace ringvp

namespace ringvp::traces {

// What a signal is made of decides its estimated energy and area, and who pays for it.
enum class SignalKind {
  flop,         // a register
  logic,        // the output of combinational logic
  products,     // the AND array of two other signals; it has no values of its own
  memory_pins,  // data or address pins of a memory
  // The rest are no wires. The value of each is how many of its kind there are in that cycle.
  reads,             // of memory words
  writes,            // of memory words
  overwritten_bits,  // that writes flip inside a memory
  events,            // in logic: cycles of some kind, or bits that flip where no wire shows them
};

// Every signal is 0 at reset and holds its value while its owner is idle.
struct Signal {
  std::string name;  // that of the net in the twin, after any scopes and their dots
  unsigned width;    // bits of one copy; for reads and writes, the bits of one memory word
  SignalKind kind = SignalKind::flop;
  unsigned copies = 1;  // lanes, butterflies or the words of a register file
  // For `products`: the factors' indices. They have at most 32 bits and as many copies as this
  // signal, whose bit j * width(left) + i is left[i] & right[j].
  std::size_t left = 0;
  std::size_t right = 0;

  // An earlier signal of the same shape, whose value this one has now or, if `registered`, a cycle
  // later. The two share their columns and their count, so a pipeline register costs no time.
  struct Source {
    std::size_t signal;
    bool registered = true;
  };
  std::optional<Source> follows;
  // Its owner counts its toggles. Unless someone listens, it fills only a chunk's last cycle.
  bool tallied = false;

  // The bits of a value in the signal's column.
  [[nodiscard]] unsigned stored_bits() const {
    if (kind == SignalKind::products) return 0;
    return is_wire() ? width : 16;
  }
  [[nodiscard]] unsigned planes() const { return (stored_bits() + 15) / 16; }
  [[nodiscard]] bool is_access() const {
    return kind == SignalKind::reads || kind == SignalKind::writes;
  }
  [[nodiscard]] bool is_wire() const {
    return !is_access() && kind != SignalKind::overwritten_bits && kind != SignalKind::events;
  }
  [[nodiscard]] bool is_of_memory() const {
    return is_access() || kind == SignalKind::memory_pins || kind == SignalKind::overwritten_bits;
  }
};

}  // namespace ringvp::traces
