#pragma once

#include <cstdint>
#include <vector>

#include "platform/workflows/calibration/gates/simulator.h"

namespace ringvp::platform {

// The memory of a calibration program starts here, and Ibex starts 0x80 bytes further on.
inline constexpr std::uint32_t kBenchMemory = 0x8000'0000;
inline constexpr std::uint32_t kBenchEntry = kBenchMemory + 0x80;

// A store as the data port shows it. The model and the netlist must make the same ones.
struct Store {
  std::uint64_t cycle;
  std::uint32_t word_address;
  std::uint32_t data;  // Its bytes are in their lanes, and the others are 0.

  bool operator==(const Store&) const = default;
};

struct IbexRun {
  std::vector<double> energy_pj, clock_pj;  // in each cycle
  std::vector<Store> stores;
};

// Resets the netlist of cpu.sv, and runs it with memory that has no wait states.
IbexRun run_ibex(const Netlist& netlist, const Circuit& circuit, std::vector<std::uint8_t> memory,
                 std::size_t cycles);

}  // namespace ringvp::platform
