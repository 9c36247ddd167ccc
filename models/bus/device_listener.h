#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "models/bus/secrecy.h"
#include "traces/signal.h"

namespace ringvp::models {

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
  std::string_view block;
  std::string_view name;
  Cycles first;
  Cycles cycles;
};

// An operand in main RAM that a block reaches by DMA.
struct DmaBuffer {
  const char* name;
  std::uint32_t address;
  std::uint32_t size;
  bool written;
};

// What the devices tell whoever watches it, beside the activity that probes count.
class DeviceListener {
 public:
  virtual ~DeviceListener() = default;
  // Firmware did what silicon would take in silence. `kind` is the same for repeats.
  virtual void misuse(Cycles /*at*/, std::string_view /*kind*/, const std::string& /*message*/) {}
  // These two come from a user's Verilog. After the second, the run cannot go on.
  virtual void printed(const std::string& /*text*/) {}
  virtual void broke_down(const std::string& /*message*/) {}
  // A block gives a command's buffers when it starts, and none when it ends.
  virtual void uses_buffers(std::string_view /*block*/, std::span<const DmaBuffer> /*buffers*/) {}
  // `part` names what the secret steers, such as a register.
  virtual void steered_by_secret(SecretUse /*use*/, const std::string& /*part*/) {}
  virtual void completed(const Operation& /*operation*/) {}
  virtual void transferred(std::string_view /*initiator*/, const Transfer& /*transfer*/,
                           Cycles /*cycles*/, bool /*succeeded*/) {}
};

}  // namespace ringvp::models
