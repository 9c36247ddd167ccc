#pragma once

#include <functional>
#include <memory>

#include "models/bus/clock.h"
#include "models/bus/device_listener.h"
#include "models/bus/secret_map.h"

namespace ringvp::models {

// What every module of one chip shares.
struct Context {
  Clock clock;
  DeviceListener& listener;
  bool counting = true;  // toggles
  // The time that debug accesses see, where that is ahead of the kernel's.
  std::function<Cycles()> debug_time;
  // A DMA burst starts, and keeps the CPU from main RAM for that long.
  std::function<void(Cycles first, Cycles cycles)> hold_ram;
  std::unique_ptr<SecretMap> secrets = std::make_unique<SecretMap>();
};

// A level that a device drives. It is told again when nothing has changed.
using InterruptLine = std::function<void(Cycles at, bool level)>;

}  // namespace ringvp::models
