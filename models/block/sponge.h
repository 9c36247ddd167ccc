#pragma once

#include <cstdint>
#include <span>

#include "models/bus/secrecy.h"
#include "traces/signal.h"

namespace ringvp::models {

// The wires by which a block that holds a Keccak state feeds another, past the bus.
class Sponge {
 public:
  virtual ~Sponge() = default;

  // Fails if the block is busy. While it is lent, it refuses commands and writes from the bus.
  [[nodiscard]] virtual bool lend(Cycles at) = 0;
  virtual void give_back() = 0;
  // Copies the first lanes of the state. Any permutation has ended by then.
  virtual void read_lanes(std::span<std::uint64_t> lanes, Cycles at) = 0;
  [[nodiscard]] virtual Secrecy secrecy_of_state() const = 0;
  // Starts a permutation, and returns its cycles.
  virtual Cycles permute(Cycles at) = 0;
};

}  // namespace ringvp::models
