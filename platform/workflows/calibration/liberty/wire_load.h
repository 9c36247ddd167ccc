#pragma once

#include <map>

#include "platform/workflows/calibration/liberty/tables.h"

namespace ringvp::platform {

// A library's guess at the capacitance of a net's wire, from the number of pins that it drives.
struct WireLoad {
  std::map<double, double> pf_by_fanout;  // This is empty where wires are free.
  double pf_per_further_pin = 0;

  [[nodiscard]] double pf(double fanout) const;
};

// The library's default model serves every circuit. Without one, its selection goes by area.
class WireLoads {
 public:
  WireLoads() = default;
  WireLoads(const LibertyGroup& library, const LibertyTables& tables);

  [[nodiscard]] bool empty() const { return by_least_area_.empty(); }
  [[nodiscard]] WireLoad for_area(double area) const;

 private:
  std::map<double, WireLoad> by_least_area_;
};

}  // namespace ringvp::platform
