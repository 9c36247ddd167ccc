#pragma once

#include <functional>

#include "models/bus/bus_port.h"
#include "models/bus/memory.h"
#include "models/subsystem/subsystem.h"
#include "platform/design/design.h"

namespace ringvp::platform {

// A design's accelerators and a little RAM. SystemC elaborates once, so a bench keeps what earlier
// inputs left in it.
class AcceleratorBench : public sc_core::sc_module {
  models::DeviceListener listener_;
  models::Router router_{"router"};

 public:
  static constexpr std::uint32_t kRam = 0x8000'0000, kRamBytes = 0x4000;

  // Each design is a name and then settings. It may be called only once.
  static std::vector<AcceleratorBench*> make(const std::vector<std::vector<std::string>>& designs);

  // Runs the script as a thread. Then every operation must end, and polynomial RAM must hold only
  // values below q.
  void exercise(std::function<void()> script);

  models::Context context{models::Clock(), listener_};
  models::BusPort port{"port", context, "test", 32};
  models::Memory ram{"ram", context, kRamBytes, 0};
  models::Subsystem subsystem;

 private:
  AcceleratorBench(const sc_core::sc_module_name& name, const Design& design);
  [[noreturn]] void serve();

  models::Ring ring_;
  std::function<void()> script_;
  sc_core::sc_event started_;
};

}  // namespace ringvp::platform
