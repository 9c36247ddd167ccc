#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "models/bus/memory.h"
#include "models/cpu/cpu.h"
#include "models/peripherals/clint.h"
#include "models/peripherals/finisher.h"
#include "models/peripherals/interrupt_wires.h"
#include "models/peripherals/plic.h"
#include "models/peripherals/uart.h"
#include "models/subsystem/power_controller.h"
#include "models/subsystem/subsystem.h"
#include "platform/design/design.h"

namespace ringvp::platform {

// Whatever the chip is connected to.
struct ChipConnections {
  models::CpuEnvironment& environment;
  models::DeviceListener& listener;
  models::SerialLine& serial;
  std::function<void(std::uint32_t code)> finish;
};

// A design, assembled.
class Chip : public sc_core::sc_module {
 public:
  Chip(const sc_core::sc_module_name& name, const Design& design, std::uint64_t seed,
       models::CoreOptions options, const ChipConnections& connections);

  [[nodiscard]] models::Cpu& cpu() { return cpu_; }
  [[nodiscard]] models::Uart& uart() { return uart_; }
  [[nodiscard]] models::Plic& plic() { return plic_; }
  [[nodiscard]] models::InterruptWires& interrupt_wires() { return wires_; }
  [[nodiscard]] models::Subsystem& subsystem() { return subsystem_; }
  [[nodiscard]] std::optional<models::PowerController>& power() { return power_; }
  [[nodiscard]] models::SecretMap& secrets() const { return *context_.secrets; }
  // This must come before the run.
  void follow_secrets();

  [[nodiscard]] bool in_ram(std::uint32_t address, std::uint64_t size) const;
  // RAM from that address to its end; empty outside it. After a write, call `memory_changed`.
  [[nodiscard]] std::span<std::uint8_t> ram_from(std::uint32_t address);
  // The same of RAM or flash.
  [[nodiscard]] std::span<std::uint8_t> memory_from(std::uint32_t address);
  // Brings all lagging activity up to the CPU's time. No event before it may be pending.
  void catch_up();
  // Ends any sleep, for a debugger that has moved the CPU.
  void wake();
  // Resets all but the memories, at the CPU's time. It is for a call from the CPU to its
  // environment.
  void reset();

 private:
  void add_power_controller();
  void map_memory(models::Memory& memory, std::uint32_t base);
  models::InterruptLine to_cpu(std::string_view source, models::Interrupt interrupt);
  models::InterruptLine to_plic(std::string_view source, unsigned line);

  models::Context context_;
  std::uint64_t ram_bytes_;
  models::InterruptWires wires_;
  models::Cpu cpu_;
  models::Router router_{"router"};
  models::Memory ram_;
  std::optional<models::Memory> flash_;
  models::Clint clint_;
  models::Plic plic_;
  models::Uart uart_;
  models::Finisher finisher_;
  models::Subsystem subsystem_;
  std::optional<models::PowerController> power_;
  models::SecretFlow secret_flow_{secrets()};
};

}  // namespace ringvp::platform
