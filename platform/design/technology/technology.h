#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/cpu/variant.h"

namespace ringvp::platform {

// The logic that goes with each bit of a signal, where no netlist says.
inline constexpr double kLogicGePerBit = 8;

// The twin of a user's block is its module's name, this, and a digest of sources and parameters.
inline constexpr char kDigestMark = '#';

// What `ringvp calibrate` found for one configuration of a twin. Names are in lower case.
struct Calibration {
  struct Weight {
    double bits = 0;  // of all the signal's copies
    double toggle_pj = 0;
  };

  std::string twin;
  std::map<std::string, unsigned> parameters;
  std::map<std::string, Weight> signals;  // all but those of memory
  double clock_pj = 0;
  double area_ge = 0;
  double leakage_uw = 0;
  double fmax_mhz = 0;
  double worst_error = 0;  // against gate level, on realistic work that was left out of the fit
  bool scaled = false;     // it was calibrated in another technology
};

// Ibex. Its signals are those of the core's probe, and have no `bits`.
struct CpuCalibration : Calibration {
  double sleep_pj = 0;  // of a cycle in `wfi`
  // The clock tree spends these in a cycle: on average while programs run, and with every gate
  // open.
  double gated_tree_pj = 0, ungated_tree_pj = 0;
};

// One variant for each netlist that Ibex can be. The plain one comes first.
inline constexpr std::array<models::CpuVariant, 4> kIbexVariants = {
    {{},
     {{models::Extension::zba, models::Extension::zbb, models::Extension::zbs}, false},
     {{}, true},
     {{models::Extension::zba, models::Extension::zbb, models::Extension::zbs}, true}}};

// The name of that netlist, and of its table in a technology file.
inline std::string twin_of(models::CpuVariant variant) {
  return std::string("ibex") + (variant.manipulates_bits() ? "_bitmanip" : "") +
         (variant.single_cycle_multiplier ? "_single_cycle" : "");
}

// An SRAM that memories can be built from.
struct Macro {
  std::string name;
  unsigned words = 0, bits = 0, ports = 1;
  double read_pj = 0, write_pj = 0, pin_toggle_pj = 0, area_ge = 0, leakage_uw = 0;
  bool estimated = false;  // Its figures are a model's, and not a library's.
  bool scaled = false;
};

// Files of the first release state neither figure.
struct Corner {
  std::optional<double> volts, celsius;

  // This reads like "1.2 V, 25 °C".
  [[nodiscard]] std::string text() const;
};

// A technology file with its bases and scale applied. docs/calibration.md describes each figure.
struct Technology {
  struct {
    double gate_toggle_pj, gate_leakage_nw, flop_clock_pj, flop_toggle_pj, flop_ge;
  } cells{};
  struct {
    double access_pj, pin_toggle_pj, area_ge, leakage_nw_per_ge, overwrite_pj;
  } sram{};  // of 256 words of 16 bits
  struct {
    double clock_pj, toggle_pj, area_ge;
  } cpu{}, controller{};
  struct {
    double toggle_pj, wire_ge;
  } bus{};
  // No library has these. One that a file does not state is NaN, and is then estimated.
  struct {
    double read_pj = NAN, kib_area_ge = NAN, kib_leakage_uw = NAN;
  } flash;
  struct {
    double off_fraction = NAN, wake_gate_pj = NAN, inrush_uw = NAN;
  } power;
  Corner corner;
  std::vector<Calibration> datapaths;
  // Where these are there, they take the places of `cpu` and `sram`.
  std::map<std::string, CpuCalibration> cpus;  // by twin
  std::vector<Macro> macros;

  std::vector<std::string> files;  // that it was read from
};

inline double stated_or(double figure, double estimate) {
  return std::isnan(figure) ? estimate : figure;
}

// A bundled name or a TOML file. Throws InputError.
Technology read_technology(const std::string& name_or_path);

// A technology file that stands alone, and one that only adds to a base.
std::string to_toml(const Technology& technology);
std::string to_toml(const std::string& base, const std::vector<Calibration>& datapaths);

}  // namespace ringvp::platform
