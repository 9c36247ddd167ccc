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
// The most that energy of this basis is off from gate level, as a fraction, where that is measured.
std::optional<double> error_bound(Basis basis);
Basis basis_of(const Calibration& calibration);

struct LogicCost {
  std::vector<double> toggle_pj;  // for each signal; 0 for memory pins and accesses
  double clock_pj = 0;            // for each busy cycle
  double idle_pj = 0;             // for every cycle
  double area_ge = 0;
  double leakage_uw = 0;
  std::optional<double> fmax_mhz;
  Basis basis = Basis::estimated;
};

LogicCost datapath_cost(const Technology& technology, const models::Declaration& declaration);
// Gives nothing where that would have no calibration to go by.
std::optional<LogicCost> calibrated_cost(const Technology& technology,
                                         const models::Declaration& declaration);

// A variant that the technology has not calibrated costs what the plain CPU does, as an estimate.
LogicCost cpu_cost(const Technology& technology, const std::vector<traces::Signal>& signals,
                   models::CpuVariant variant = {}, bool clock_gating = true);

// The same logic with a clock that never stops.
LogicCost without_clock_gating(LogicCost cost);

// The technology gives these two one weight for all of their signals.
LogicCost wire_cost(const Technology& technology, const std::vector<traces::Signal>& signals);
LogicCost control_cost(const Technology& technology, const std::vector<traces::Signal>& signals);

}  // namespace ringvp::platform
