#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "traces/signal.h"

namespace ringvp {

// One transaction on the bus.
struct Transfer {
  std::uint32_t address = 0;
  std::span<std::uint8_t> bytes;
  bool write = false;
  Cycles at = 0;  // when it takes effect
  // When its beats are on the wires.
  Cycles first_cycle = 0;
  Cycles cycles_per_beat = 1;
};

// A command of an accelerator that has run to its end.
struct Operation {
  Component component;
  std::string_view name;
  Cycles first;
  Cycles cycles;
};

// What the hardware tells whoever watches it, beside the activity that probes count.
class Monitor {
 public:
  virtual ~Monitor() = default;
  // Firmware did what silicon would take in silence. `kind` is the same for repeats.
  virtual void misuse(Cycles /*at*/, std::string_view /*kind*/, const std::string& /*message*/) {}
  virtual void completed(const Operation& /*operation*/) {}
  virtual void transferred(Component /*initiator*/, const Transfer& /*transfer*/, Cycles /*cycles*/,
                           bool /*succeeded*/) {}
};

}  // namespace ringvp
