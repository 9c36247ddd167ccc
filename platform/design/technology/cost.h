#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "models/block/datapath.h"
#include "platform/design/technology/technology.h"

// What hardware costs in a technology.
namespace ringvp::platform {

// The most trustworthy comes first, so a sum has the greatest basis of its parts.
enum class Basis { calibrated, interpolated, scaled, estimated };
std::string_view name_of(Basis basis);

struct LogicCost {
  std::vector<double> toggle_pj;  // for each signal; 0 for memory pins and accesses
  double clock_pj = 0;            // for each cycle in which the clock runs
  double area_ge = 0;
  double leakage_uw = 0;
  std::optional<double> fmax_mhz;
  Basis basis = Basis::estimated;
};

LogicCost datapath_cost(const Technology& technology, const models::Declaration& declaration);

// The technology gives these three one weight for all of their signals.
LogicCost cpu_cost(const Technology& technology, const std::vector<traces::Signal>& signals);
LogicCost wire_cost(const Technology& technology, const std::vector<traces::Signal>& signals);
LogicCost control_cost(const Technology& technology, const std::vector<traces::Signal>& signals);

// One polynomial, or the bank of main RAM.
struct Memory {
  unsigned words;
  unsigned bits;       // of a word
  unsigned ports = 1;  // words that can be accessed in one cycle
  bool of_flops = false;
};
inline constexpr Memory kMainRamBank{8192, 32};

struct MemoryCost {
  double access_pj = 0;      // for each word read or written
  double pin_toggle_pj = 0;  // of a data or address pin
  double clock_pj = 0;       // for every cycle, but only if clocks are not gated
  double area_ge = 0;
  double leakage_uw = 0;
  Basis basis = Basis::estimated;
};

MemoryCost memory_cost(const Technology& technology, Memory memory);

// For each count of a `memory_pins` or `accesses` signal, whose own width replaces the memory's;
// 0 for any other. Add it to LogicCost::toggle_pj.
double memory_signal_pj(const Technology& technology, const traces::Signal& signal, Memory memory);

}  // namespace ringvp::platform
