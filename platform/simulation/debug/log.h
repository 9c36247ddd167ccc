#pragma once

#include <string>

#include "platform/simulation/run/address_names.h"
#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// A line on standard error for each instruction, each transfer on the bus, or both.
class Log : public RunObserver {
 public:
  Log(Simulation& simulation, bool instructions, bool bus);

  void retired(const models::Retired& retired) override;
  void trapped(const models::Trap& trap) override;
  void transferred(std::string_view initiator, const models::Transfer& transfer, Cycles cycles,
                   bool succeeded) override;

 private:
  Simulation& simulation_;
  AddressNames names_;
  bool instructions_;
  bool bus_;
};

}  // namespace ringvp::platform
