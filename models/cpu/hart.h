#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include "models/cpu/timing.h"
#include "models/cpu/wire_log.h"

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
  // Gives nothing unless the whole instruction is here.
  [[nodiscard]] std::optional<std::uint32_t> instruction_at(std::uint32_t address) const {
    if (!holds(address, 2)) return std::nullopt;
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes + (address - base), 2);
    if (length_of(bits) == 2) return bits;
    if (!holds(address, 4)) return std::nullopt;
    std::memcpy(&bits, bytes + (address - base), 4);
    return bits;
  }
  // A taken branch drops the instruction after it, which has reached the decoder by then.
  [[nodiscard]] Issue issue_at(std::uint32_t address) const {
    const std::uint32_t bits = instruction_at(address).value_or(0);
    return issue_of(bits, decode(bits));
  }
};

// The wires whose values are known when a block is decoded.
struct Fetch {
  std::uint32_t pc = 0, instruction = 0, decoded = 0;
};

// What is known of a run of instructions before it executes. Translated code adds four at a time,
// and only the first four if no toggles are counted.
struct alignas(16) StaticCounts {
  std::uint32_t instructions = 0;
  std::uint32_t ram_reads = 0;
  std::uint32_t ram_writes = 0;
  Fetch toggles;
  std::uint32_t select_toggles = 0;
  std::uint32_t compressed = 0;
  std::array<std::uint32_t, index_of(EnergyClass::plain)> of_class{};

  void add_one_of(EnergyClass energy_class) {
    if (energy_class != EnergyClass::plain) ++of_class[index_of(energy_class)];
  }
  void add_toggles(const Fetch& from, const Fetch& to) {
    toggles.pc += std::popcount(from.pc ^ to.pc);
    toggles.instruction += std::popcount(from.instruction ^ to.instruction);
    toggles.decoded += std::popcount(from.decoded ^ to.decoded);
    select_toggles += std::popcount(selects_of(from.decoded ^ to.decoded));
  }
  // Adds the first `kBytes` of `more`.
  template <std::size_t kBytes>
  void add(const StaticCounts& more) {
    using Words = std::array<std::uint32_t, sizeof(StaticCounts) / 4>;
    auto sums = std::bit_cast<Words>(*this);
    const auto terms = std::bit_cast<Words>(more);
    for (std::size_t i = 0; i < kBytes / 4; ++i) sums[i] += terms[i];
    std::memcpy(static_cast<void*>(this), &sums, kBytes);
  }
};
constexpr std::size_t counted_bytes(bool counting) { return counting ? sizeof(StaticCounts) : 16; }

// The registers, and what cached blocks count between two visits to the core's loop.
struct Hart {
  std::array<std::uint32_t, 32> x{};
  StaticCounts counts;
  Fetch fetch;
  WireLog::Cursors log{};
  std::int64_t budget = 0;  // cycles until the next event
  const std::uint8_t* code_map = nullptr;
  timing::Position position = 0;
};

// Why cached blocks gave control back.
enum class BlockExit : std::uint32_t {
  next_block,
  needs_step,  // the instruction at `position` is beyond them
};

}  // namespace ringvp::models
