#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "models/cpu/timing.h"
#include "models/cpu/wires.h"

namespace ringvp::models {

// Memory that the hart reaches without the bus.
struct DirectMemory {
  std::uint8_t* bytes = nullptr;
  std::uint32_t base = 0;
  std::uint32_t size = 0;
  unsigned wait_states = 0;

  [[nodiscard]] bool holds(std::uint32_t address, unsigned length) const {
    return std::uint64_t{address - base} + length <= size;
  }
};

// The registers, and what cached blocks count between two visits to the core's loop.
struct Hart {
  std::array<std::uint32_t, 32> x{};
  StaticCounts counts;
  std::array<CountedWire, kWires.size()> wires;
  std::int64_t budget = 0;  // cycles until the next event
  const std::uint8_t* code_map = nullptr;
  timing::Position position = 0;
  // Where translated code logs its next result, and its next address in RAM.
  std::uint8_t* next_result = nullptr;
  std::uint8_t* next_access = nullptr;

  CountedWire& operator[](Wire wire) { return wires[index_of(wire)]; }
};

// Why cached blocks gave control back.
enum class BlockExit : std::uint32_t {
  next_block,
  needs_step,  // the instruction at `position` is beyond them
};

}  // namespace ringvp::models
