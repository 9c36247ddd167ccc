#pragma once

#include <cstdint>
#include <unordered_map>

#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// Tells the writes to the stack pointer that make or drop a frame from those that put it somewhere
// else, as a switch of tasks does.
class FrameChanges {
 public:
  explicit FrameChanges(Simulation& simulation) : simulation_(simulation) {}

  // The instruction is about to write the stack pointer.
  bool include(const models::Retired& retiring);
  void forget_code() { derives_from_pointer_.clear(); }

 private:
  [[nodiscard]] std::uint32_t bits_at(std::uint32_t address) const;
  [[nodiscard]] bool completes_an_address(std::uint32_t pc) const;
  [[nodiscard]] bool derives_from_pointer(std::uint32_t pc) const;

  Simulation& simulation_;
  std::unordered_map<std::uint32_t, bool> derives_from_pointer_;  // by address
};

}  // namespace ringvp::platform
