#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/cpu/variant.h"
#include "traces/signal.h"

namespace ringvp::platform {

// Stop after this many executions of a region.
struct Until {
  std::string region;
  std::uint64_t count = 1;
};

// REGION or REGION:N. Throws InputError.
Until parse_until(const std::string& text);

// A run's results depend only on this and on the design.
struct Workload {
  std::string firmware;  // FILE or FILE@ADDRESS; empty for the bundled one
  std::vector<std::string> further_images;
  std::vector<std::string> arguments;
  std::string folder = ".";
  std::uint64_t seed = 1;
  Cycles max_cycles = kNever;
  std::vector<std::string> regions;    // functions to measure; a marker of the same name wins
  bool regions_may_be_absent = false;  // as in a study, whose designs call different functions
  std::optional<Until> until;
  std::string until_output;           // stop once the firmware has printed this
  std::optional<unsigned> uart_port;  // of the loopback interface, in place of the console

  bool activity = true;
  bool translate = true;
  Cycles quantum = 1 << 22;

  // The bundled firmware is built for RAM and for flash, and for some instruction sets. The richest
  // that `isa` includes is taken.
  [[nodiscard]] std::string first_image(bool has_flash = false, models::Isa isa = {}) const;
};

}  // namespace ringvp::platform
