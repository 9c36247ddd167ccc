#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "models/bus/device_listener.h"
#include "models/cpu/environment.h"
#include "platform/simulation/run/outcome.h"

namespace ringvp::platform {

class CallSite;

// Watches a simulation without changing its results. An InputError thrown here ends the run.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  // At a region's edge all activity before `Simulation::now` has reached the probes, and none
  // after.
  virtual void region_began(const std::string& /*name*/) {}
  virtual void region_ended(const std::string& /*name*/, const traces::Activity& /*spent*/) {}
  virtual void region_dropped(const std::string& /*name*/) {}  // it began, and will not end
  virtual void attached(const std::string& /*region*/, const std::string& /*name*/,
                        std::span<const std::uint8_t> /*data*/) {}

  // These are as in CpuEnvironment and DeviceListener. The core reports only what someone has asked
  // it for.
  virtual void reached(std::uint32_t /*pc*/) {}
  virtual void accessed(const models::MemoryAccess& /*access*/) {}
  virtual void retired(const models::Retired& /*retired*/) {}
  virtual bool allows_blocks(std::uint32_t /*pc*/) { return true; }
  virtual void ran(const models::Trail& /*trail*/) {}
  virtual void trapped(const models::Trap& /*trap*/) {}
  virtual void completed(const models::Operation& /*operation*/) {}
  virtual void transferred(std::string_view /*initiator*/, const models::Transfer& /*transfer*/,
                           Cycles /*cycles*/, bool /*succeeded*/) {}
  // These two come if the chip follows secrets. `part` is empty for the CPU, and else names the
  // part of a block; `site` is then where firmware gave that block its command.
  virtual void marks(bool /*as_secret*/, models::AddressRange /*bytes*/) {}
  virtual void used_secret(models::SecretUse /*use*/, const std::string& /*part*/,
                           const CallSite& /*site*/) {}
  virtual void warned(const Warning& /*warning*/) {}

  // Once a quantum or more often. `Simulation::activity` may be called here.
  virtual void tick() {}
  // A trap or a hopeless sleep is about to end the run. True makes the CPU try again instead.
  virtual bool rescues(const Exit& /*exit*/) { return false; }
  // A debugger has reset the chip.
  virtual void was_reset() {}
  // All activity has reached the probes.
  virtual void finished(const Outcome& /*outcome*/) {}
};

}  // namespace ringvp::platform
