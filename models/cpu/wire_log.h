#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "models/cpu/wires.h"

namespace ringvp::models {

// The values that cached blocks put on the wires that depend on data. Vector code counts their
// toggles afterwards. An entry's values lie together, since hosts store neighbours twice as fast.
class WireLog {
 public:
  // No wire takes two values in a cycle, so this many cycles fit, and in the host's first cache.
  static constexpr std::int64_t kCycles = 1024;

  // An instruction without a result repeats the one before it.
  struct Operands {
    std::uint32_t port_a, port_b, operand_b, result;
  };
  struct Access {
    std::uint32_t address, data;
  };
  // Names a block's steps from its first to one of its exits.
  struct Run {
    std::uint32_t number : 24;  // No two runs share one, until all blocks are dropped.
    std::uint32_t issues : 8;
  };
  // For a trail, each entry has a note at a fixed distance.
  struct alignas(Operands) Note {
    Run run;                    // at its first entry
    std::uint32_t overwritten;  // the bits of a register or of RAM, if the instruction writes one
    std::array<std::uint32_t, 2> unused;
  };
  // Blocks count these bits themselves, in 16 bits each of one register. These are their units.
  static constexpr std::uint64_t kOverwrittenInRegister = 1, kMultiplicandOne = 1 << 16,
                                 kOverwrittenInRam = std::uint64_t{1} << 32;
  static_assert(32 * kCycles < 1 << 16);

  // The next entries go here. The one before each holds the wires' present values.
  struct Cursors {
    Operands* operands;
    Access* access;
    std::uint64_t tallies = 0;
  };

  // This leaves room for the entry before the first, and for a vector past the last.
  static constexpr std::size_t kMargin = 8;
  static constexpr std::size_t kEntries = kCycles + 2 * kMargin;
  static constexpr int kNoteDistance = kEntries * sizeof(Operands);

  static Note& note_of(Operands* entry) {
    return *reinterpret_cast<Note*>(reinterpret_cast<std::byte*>(entry) + kNoteDistance);
  }

  [[nodiscard]] const Operands* operands() const { return &operands_[kMargin]; }
  [[nodiscard]] const Note* notes() const { return &notes_[kMargin]; }
  [[nodiscard]] const Access* accesses() const { return &accesses_[kMargin]; }

  Cursors start(const traces::Probe& core, const traces::Probe& ram);
  // Adds what was logged up to `end` to the probes, and brings their values up to date.
  void hand_over(const Cursors& end, CpuVariant variant, traces::Probe& core, traces::Probe& ram);

 private:
  alignas(64) std::array<Operands, kEntries> operands_;
  std::array<Note, kEntries> notes_;
  alignas(64) std::array<Access, kEntries> accesses_;
};

}  // namespace ringvp::models
