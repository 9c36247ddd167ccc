#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ringvp::models {

// A constant of the package `ringvp_design`, from which the blocks' RTL takes its parameters.
struct RtlConstant {
  std::string name;
  unsigned bits;                      // of each value; 0 makes it an `int`
  std::vector<std::uint32_t> values;  // The first of a table is the lowest.

  static RtlConstant number(std::string name, std::uint32_t value) {
    return {std::move(name), 0, {value}};
  }
  static RtlConstant flag(std::string name, bool value) {
    return {std::move(name), 1, {value ? 1U : 0U}};
  }
};

// What the size of a block's control logic depends on, beside its design.
struct SlotShape {
  unsigned banks;       // of each polynomial
  unsigned port_gates;  // that one port to all slots takes, roughly
};

// Rough sizes of a block's logic apart from its twins, by which calibrations are interpolated.
struct LogicSize {
  std::string module;    // Only calibrations of the same module are compared.
  unsigned moving_bits;  // that pass through it in a busy cycle
  unsigned gates;        // in gate equivalents
};

}  // namespace ringvp::models
