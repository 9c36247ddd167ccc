#pragma once

#include <optional>

#include "platform/design/design.h"
#include "platform/design/technology/gating_cost.h"
#include "traces/energy.h"

namespace ringvp::models {
class Subsystem;
}  // namespace ringvp::models

namespace ringvp::platform {

class Chip;

// A chip in its technology.
struct Costs {
  traces::Tariff tariff;
  std::vector<double> area_ge;  // This and `basis` follow the tariff's components.
  std::vector<Basis> basis;
  std::optional<double> fmax_mhz;  // of the slowest datapath
  std::optional<double> cpu_fmax_mhz;
  double cpu_options_ge = 0;  // what the CPU has beyond the plain one
  // That of the slowest datapath with a known top clock, or else of the technology's fastest; but
  // never more than a tuned flow could make of the CPU.
  std::optional<double> clock_limit_mhz;
  std::optional<Basis> datapath_basis;  // the least trustworthy
  Corner corner;
  std::array<WakeCost, traces::kSwitchedDomains> wake;  // nothing, without power gating
  std::vector<std::string> warnings;

  // The area covers the accelerators and polynomial RAM.
  [[nodiscard]] double accelerator_area_ge() const;
  // This is the part of the energy that components of the basis `estimated` spend.
  [[nodiscard]] double estimated_share(const traces::Energy& energy) const;
  // These are of the deepest sleep that keeps RAM.
  [[nodiscard]] double sleep_uw() const;
  [[nodiscard]] double sleep_estimated_share() const;
};

// This also tells the chip how long its domains take to wake.
Costs costs_of(Chip& chip, const Design& design);
Costs costs_of(models::Subsystem& subsystem, const Design& design);

}  // namespace ringvp::platform
