#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "models/cpu/address_range.h"
#include "models/cpu/csrs.h"
#include "models/cpu/direct_memory.h"
#include "models/cpu/prefetcher.h"
#include "models/cpu/timing.h"
#include "models/cpu/wire_log.h"

namespace ringvp::models {

// A load or a store is first taken for an aligned one in RAM. Anything else changes the timing of
// what follows, so it is tried again as a block of its own. The numbers are an address's low bits.
enum class Attempt : std::uint8_t { first, off_by_1, off_by_2, off_by_3, in_flash };

// Where execution goes on, with all else that its timing depends on. Blocks are found by this.
struct alignas(8) Position {
  std::uint32_t pc = 0;
  PrefetchState buffer;
  Attempt attempt = Attempt::first;
  static constexpr std::uint32_t kMixer = 0x9e3779b1;

  // A word that is stored in parts and then loaded whole stalls the host, so this builds it whole.
  static Position after_jump(std::uint32_t pc) {
    return std::bit_cast<Position>(std::uint64_t{pc});
  }

  bool operator==(const Position& other) const { return bits() == other.bits(); }
  [[nodiscard]] std::uint64_t bits() const { return std::bit_cast<std::uint64_t>(*this); }
  // Translated code computes this too.
  [[nodiscard]] std::uint32_t hash() const {
    return pc / 2 + (static_cast<std::uint32_t>(bits() >> 32) * kMixer >> 24);
  }
};

// The wires whose values are known when a block is decoded.
struct Fetch {
  std::uint32_t pc = 0, instruction = 0, decoded = 0;
};

// What cached blocks do beside executing. The second needs the first.
struct BlockDuties {
  bool counts = false;  // They log their wires.
  bool leaves_trail = false;
  bool follows_secrets = false;
};

// These are counted even if toggles are not.
struct alignas(16) BasicCounts {
  std::uint32_t instructions = 0;
  std::uint32_t ram_reads = 0;
  std::uint32_t ram_writes = 0;
  std::uint32_t flash_reads = 0;
};

// What is known of a run of instructions before it executes. Translated code adds four at a time.
struct StaticCounts {
  BasicCounts basic;
  Fetch toggles;
  std::uint32_t select_toggles = 0;
  std::uint32_t compressed = 0;
  std::array<std::uint32_t, index_of(EnergyClass::plain)> of_class{};

  void add_one_of(EnergyClass energy_class) {
    if (energy_class != EnergyClass::plain) ++of_class[index_of(energy_class)];
  }
  void add_toggles(const Fetch& from, const Fetch& to, int times = 1) {
    toggles.pc += times * std::popcount(from.pc ^ to.pc);
    toggles.instruction += times * std::popcount(from.instruction ^ to.instruction);
    toggles.decoded += times * std::popcount(from.decoded ^ to.decoded);
    select_toggles += times * std::popcount(selects_of(from.decoded ^ to.decoded));
  }
  // Adds the first `kBytes` of `more`.
  template <std::size_t kBytes, typename Counts>
  void add(const Counts& more) {
    auto sums = std::bit_cast<std::array<std::uint32_t, sizeof(StaticCounts) / 4>>(*this);
    const auto terms = std::bit_cast<std::array<std::uint32_t, sizeof(Counts) / 4>>(more);
    for (std::size_t i = 0; i < kBytes / 4; ++i) sums[i] += terms[i];
    std::memcpy(static_cast<void*>(this), &sums, kBytes);
  }
};
constexpr std::size_t counted_bytes(bool counting) {
  return counting ? sizeof(StaticCounts) : sizeof(BasicCounts);
}

// The registers, and what cached blocks count between two visits to the core's loop.
struct Hart {
  std::array<std::uint32_t, 32> x{};
  StaticCounts counts;
  Fetch fetch;
  WireLog::Cursors log{};
  std::int64_t budget = 0;  // cycles until the next event
  const std::uint8_t* code_map = nullptr;
  Position position;
  // A write that takes the stack pointer out of this is left to a step.
  AddressRange stack{0, ~0U};
  Csrs csrs;
};

// Why cached blocks gave control back.
enum class BlockExit : std::uint32_t {
  next_block,
  needs_step,  // the instruction at `position` is beyond them
};

}  // namespace ringvp::models
