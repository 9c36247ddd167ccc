#pragma once

#include <array>
#include <cstdint>

#include "models/cpu/wire_log.h"

namespace ringvp::models {

// What the wires that depend on data have cost. Each row has a value for every entry of a log, and
// the last three for every access. Values that mean nothing for their instruction are garbage.
struct LogCosts {
  enum Row : std::uint8_t {
    operands,
    result,
    overwritten_register,
    overwritten_word,
    multiplicand,  // in each of its cycles
    first_two,     // These two sums save their readers time.
    first_three,
    memory_data,
    ram_pins,
    whole_access,
    kRows
  };
  static constexpr std::size_t kRowLength = WireLog::kEntries;

  alignas(64) std::array<std::uint32_t, kRows * kRowLength> values;
};

// `prices` has one for each Wire. Costs wrap round in 32 bits.
void price_log(const WireLog& log, std::size_t issues, std::size_t accesses,
               const std::uint32_t* prices, LogCosts& costs);

}  // namespace ringvp::models
