#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace ringvp::models {

// What is known of a run of instructions before it executes. The translator adds all four at once.
struct alignas(16) StaticCounts {
  std::uint32_t instructions = 0;
  std::uint32_t ram_accesses = 0;
  std::uint32_t pc_toggles = 0;
  std::uint32_t instruction_toggles = 0;
};

// A bus's last value, and its toggles so far.
struct CountedWire {
  std::uint32_t value = 0;
  std::uint32_t toggles = 0;

  void drive(std::uint32_t next) {
    toggles += std::popcount(value ^ next);
    value = next;
  }
};

enum class Wire : std::uint8_t { pc, instruction, result, ram_address, ram_data };

// One of the CPU's 32-bit buses whose toggles are counted.
struct WireSpec {
  // The toggles of a `fetch` wire are known when a block is decoded. Translated code logs the
  // values of the others, once for each result or each access to RAM.
  enum class Drive : std::uint8_t { fetch, result, access };

  Wire wire;
  const char* name;
  Drive drive;
  std::uint32_t StaticCounts::* known_toggles = nullptr;

  // The wires of an access are pins of RAM, and so belong to the port's probe.
  [[nodiscard]] constexpr bool is_of_ram() const { return drive == Drive::access; }
};

// The probes' signals, and all that the engines hand over to them, come from this table.
inline constexpr auto kWires = std::to_array<WireSpec>({
    {Wire::pc, "pc", WireSpec::Drive::fetch, &StaticCounts::pc_toggles},
    {Wire::instruction, "instruction", WireSpec::Drive::fetch, &StaticCounts::instruction_toggles},
    {Wire::result, "result", WireSpec::Drive::result},
    {Wire::ram_address, "address", WireSpec::Drive::access},
    {Wire::ram_data, "data", WireSpec::Drive::access},
});

constexpr std::size_t index_of(Wire wire) { return static_cast<std::size_t>(wire); }

// Counts the first `end` wires that are, or are not, of RAM.
constexpr std::size_t count_wires(bool of_ram, std::size_t end = kWires.size()) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < end; ++i) count += kWires[i].is_of_ram() == of_ram ? 1 : 0;
  return count;
}

// A wire as a type, so that all that the table says of it is a constant.
template <Wire kWire>
struct WireTag {
  static constexpr WireSpec spec = kWires[index_of(kWire)];
  static constexpr std::size_t signal =
      count_wires(spec.is_of_ram(), index_of(kWire));  // in its probe
  static_assert(spec.wire == kWire, "each Wire has one row, at its own index");
};

// Calls `visit` with each wire's tag. It costs no more than writing the calls out.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_wire(Visit visit) {
  [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
    (visit(WireTag<static_cast<Wire>(kIndex)>()), ...);
  }(std::make_index_sequence<kWires.size()>());
}

}  // namespace ringvp::models
