#pragma once

#include <map>
#include <string>
#include <vector>

namespace ringvp::platform {

// The logic that goes with each bit of a signal, where no netlist says.
inline constexpr double kLogicGePerBit = 8;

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
  bool scaled = false;  // it was calibrated in another technology
};

// A technology file with its bases and scale applied. docs/energy.md describes each figure.
struct Technology {
  struct {
    double gate_toggle_pj, gate_leakage_nw, flop_clock_pj, flop_toggle_pj, flop_ge;
  } cells{};
  struct {
    double access_pj, pin_toggle_pj, area_ge, leakage_nw_per_ge;  // of 256 words of 16 bits
  } sram{};
  struct {
    double clock_pj, toggle_pj, area_ge;
  } cpu{}, controller{};
  struct {
    double toggle_pj, wire_ge;
  } bus{};
  std::vector<Calibration> datapaths;

  std::vector<std::string> files;  // that it was read from
};

// A bundled name or a TOML file. Throws InputError.
Technology read_technology(const std::string& name_or_path);

// A technology file that stands alone.
std::string to_toml(const Technology& technology);

}  // namespace ringvp::platform
