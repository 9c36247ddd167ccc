#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/bus/bus_port.h"
#include "models/bus/router.h"
#include "tests/support/catch.h"

namespace ringvp::models::test {

// The far end of an interrupt line.
struct Wire {
  InterruptLine line() {
    return [this](Cycles at, bool high) {
      if (high && !level) rose_at = at;
      level = high;
    };
  }
  bool level = false;
  Cycles rose_at = 0;
};

// An initiator and a router, to which a test binds its devices.
class Board : private DeviceListener {
  struct Initiator : sc_core::sc_module {
    Initiator(const sc_core::sc_module_name& name, const Context& context)
        : sc_module(name), port("port", context, "test", 32) {}
    BusPort port;
  };

 public:
  Board() { port.socket.bind(router.in); }

  // Elaborates, and runs the script in a thread.
  static void run(const std::function<void()>& script) {
    sc_core::sc_spawn_options thread;
    thread.set_stack_size(1 << 20);
    const sc_core::sc_process_handle process = sc_core::sc_spawn(script, "script", &thread);
    sc_core::sc_start();
    REQUIRE(process.terminated());
  }
  std::uint32_t read(std::uint32_t address) {
    std::uint32_t value = 0;
    access(address, value, false).value();
    return value;
  }
  void write(std::uint32_t address, std::uint32_t value) { access(address, value, true).value(); }
  std::uint32_t peek(std::uint32_t address) {
    std::uint32_t value = ~0U;
    port.debug(address, {reinterpret_cast<std::uint8_t*>(&value), 4}, false);
    return value;
  }
  void wait(Cycles cycles) const { sc_core::wait(context.clock.duration(cycles)); }

  Context context{Clock(), *this};
  Initiator initiator{"initiator", context};
  BusPort& port = initiator.port;
  Router router{"router"};
  std::vector<std::string> warnings;

 private:
  std::optional<Cycles> access(std::uint32_t address, std::uint32_t& value, bool write) {
    return port.transport(
        {address, {reinterpret_cast<std::uint8_t*>(&value), 4}, write, context.clock.now()});
  }
  void misuse(Cycles /*at*/, std::string_view /*kind*/, const std::string& message) override {
    warnings.push_back(message);
  }
};

}  // namespace ringvp::models::test
