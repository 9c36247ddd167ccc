#include "platform/chip/chip.h"

#include "platform/chip/configuration_of.h"
#include "platform/chip/memory_map.h"

namespace ringvp {

Chip::Chip(const sc_core::sc_module_name& name, const Design& design, std::uint64_t seed,
           CoreOptions options, const Surroundings& surroundings)
    : sc_module(name),
      context_{Clock(), surroundings.monitor, options.counting, [this] { return cpu_.now(); }},
      ram_bytes_(std::uint64_t{design.ram_kib} * 1024),
      cpu_("cpu", context_, surroundings.host, options, memory_map::kRam,
           [this](Cycles at) { return clint_.mtime(at); }),
      ram_("ram", context_, ram_bytes_, design.hardware.ram_wait_states),
      clint_("clint", context_, design.clock_hz(),
             to_cpu(InterruptWires::software, Interrupt::software),
             to_cpu(InterruptWires::timer, Interrupt::timer)),
      plic_("plic", context_, to_cpu(InterruptWires::external, Interrupt::external)),
      uart_("uart", context_, surroundings.serial,
            to_plic(InterruptWires::uart, memory_map::kUartSource)),
      finisher_("finisher", context_, surroundings.finish),
      configuration_("config", context_, configuration_of(design, seed)) {
  wires_.probe().set_counting(options.counting);
  cpu_.bus.socket.bind(router_.in);
  if (design.hardware.multiplier) add_accelerators(design.hardware);
  router_.map(memory_map::kRam, ram_bytes_).bind(ram_.socket);
  router_.map(memory_map::kPlic, Plic::kSize).bind(plic_.socket);
  router_.map(memory_map::kClint, Clint::kSize).bind(clint_.socket);
  router_.map(memory_map::kUart, Uart::kSize).bind(uart_.socket);
  router_.map(regs::config::base, regs::config::size).bind(configuration_.socket);
  router_.map(memory_map::kFinisher, Finisher::kSize).bind(finisher_.socket);
  ram_.on_write = [this](std::uint32_t offset, std::size_t size) {
    cpu_.core().memory_changed(memory_map::kRam + offset, size);
  };
}

void Chip::add_accelerators(const Hardware& hardware) {
  subsystem_ = std::make_unique<Subsystem>("accelerators", context_, hardware, router_);
  for (Accelerator* block : subsystem_->blocks()) {
    const unsigned source = memory_map::source_of(block->component());
    const unsigned line =
        InterruptWires::controller + source - memory_map::source_of(Component::controller);
    block->interrupt = to_plic(static_cast<InterruptWires::Line>(line), source);
  }
  cpu_.others_are_working = [this] { return subsystem_->schedule().busy(cpu_.now()); };
  if (Controller* controller = subsystem_->controller()) {
    controller->dma.on_burst = [this](Cycles first, Cycles cycles) {
      cpu_.core().stall(first, cycles);
    };
  }
}

InterruptLine Chip::to_cpu(InterruptWires::Line line, Interrupt interrupt) {
  return [this, line, interrupt](Cycles at, bool level) {
    wires_.set(line, at, level);
    cpu_.core().csrs().set_pending(interrupt, level);
  };
}

InterruptLine Chip::to_plic(InterruptWires::Line line, unsigned source) {
  return [this, line, source](Cycles at, bool level) {
    wires_.set(line, at, level);
    plic_.set_level(source, at, level);
  };
}

bool Chip::in_ram(std::uint32_t address, std::uint64_t size) const {
  return address >= memory_map::kRam && address - memory_map::kRam + size <= ram_bytes_;
}

std::span<std::uint8_t> Chip::ram_from(std::uint32_t address) {
  if (!in_ram(address, 1)) return {};
  return std::span(ram_.data(), ram_bytes_).subspan(address - memory_map::kRam);
}

void Chip::reset() {
  const Cycles now = cpu_.now();
  if (subsystem_) subsystem_->reset(now);
  // The PLIC comes after the devices, whose lines it would latch.
  for (Target* device : std::array<Target*, 4>{&uart_, &clint_, &configuration_, &plic_}) {
    device->reset(now);
  }
  cpu_.core().reset();
}

void Chip::catch_up() {
  const Cycles now = cpu_.now();
  cpu_.core().count_clock(now);
  wires_.catch_up(now);
  if (subsystem_) subsystem_->schedule().catch_up(now);
}

}  // namespace ringvp
