#pragma once

#include <optional>

#include "models/peripherals/uart.h"
#include "platform/simulation/host/uart_port.h"
#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// The host's end of the UART's line: the console, or else a loopback port.
class SerialHost : public models::SerialLine {
 public:
  SerialHost(Simulation& simulation, const Workload& workload, Console& console);

  void flush();

  void transmit(std::uint8_t byte) override;
  int receive() override;
  void polled_in_vain(std::uint64_t times) override;

 private:
  bool only_polls();

  Simulation& simulation_;
  Console& console_;
  std::optional<UartPort> port_;
  bool explained_the_wait_ = false;
  bool explained_the_hang_ = false;
  DebugInfo::Registers registers_at_poll_{};
  Cycles polled_at_ = 0;
  unsigned idle_turns_ = 0;
};

}  // namespace ringvp::platform
