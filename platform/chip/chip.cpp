#include "platform/chip/chip.h"

#include "platform/design/memory_map.h"

namespace ringvp::platform {
namespace {

std::vector<std::string> interrupt_sources(const Design& design) {
  std::vector<std::string> sources = {"software", "timer", "external", "uart"};
  for (const models::regs::Device& device : models::reserved_devices(design.blocks))
    sources.push_back(device.name);
  return sources;
}

}  // namespace

Chip::Chip(const sc_core::sc_module_name& name, const Design& design, std::uint64_t seed,
           models::CoreOptions options, const ChipConnections& connections)
    : sc_module(name),
      context_{models::Clock(), connections.listener, options.counting,
               [this] { return cpu_.now(); },
               [this](Cycles first, Cycles cycles) { cpu_.core().stall(first, cycles); }},
      ram_bytes_(std::uint64_t{design.ram_kib} * 1024),
      wires_(interrupt_sources(design)),
      cpu_("cpu", context_, connections.environment, options,
           {memory_map::kRam, memory_map::kFlash, design.ram_ports},
           [this](Cycles at) { return clint_.mtime(at); }),
      ram_("ram", context_, ram_bytes_, design.ram_wait_states),
      clint_("clint", context_, design.clock_hz(), to_cpu("software", models::Interrupt::software),
             to_cpu("timer", models::Interrupt::timer)),
      plic_("plic", context_, to_cpu("external", models::Interrupt::external)),
      uart_("uart", context_, connections.serial, to_plic("uart", models::regs::uart_line),
            {design.uart_baud, design.clock_hz()}),
      finisher_("finisher", context_, connections.finish),
      subsystem_("accelerators", context_, design, design.blocks, seed, router_) {
  wires_.probe().set_counting(options.counting);
  cpu_.bus.socket.bind(router_.in);
  for (const auto& block : subsystem_.blocks()) {
    const models::regs::Device& device = block->device();
    if (device.interrupt_line != 0) block->interrupt = to_plic(device.name, device.interrupt_line);
  }
  cpu_.coprocessor = subsystem_.coprocessor();
  cpu_.others_are_working = [this] { return subsystem_.schedule().busy(cpu_.now()); };
  map_memory(ram_, memory_map::kRam);
  if (design.flash.size != 0) {
    flash_.emplace("flash", context_, design.flash.size, design.flash.wait_states,
                   models::Memory::Kind::flash);
    map_memory(*flash_, memory_map::kFlash);
  }
  router_.map(memory_map::kPlic, models::Plic::kSize).bind(plic_.socket);
  router_.map(memory_map::kClint, models::Clint::kSize).bind(clint_.socket);
  router_.map(memory_map::kUart, models::Uart::kSize).bind(uart_.socket);
  router_.map(memory_map::kFinisher, models::Finisher::kSize).bind(finisher_.socket);
  if (design.power_gating) add_power_controller();
}

void Chip::add_power_controller() {
  power_.emplace("power", context_, subsystem_,
                 [this](std::uint32_t pc) { cpu_.core().restart(pc); });
  router_.map(models::regs::power::base, models::regs::power::size).bind(power_->socket);
  cpu_.is_switched_off = [this](Cycles at, bool wakes) { return power_->holds_cpu(at, wakes); };
}

void Chip::follow_secrets() {
  secrets().keep(memory_map::kUart, models::Uart::kSize, {});
  secret_flow_.controls = {{memory_map::kClint, models::Clint::kSize},
                           {memory_map::kPlic, models::Plic::kSize},
                           {models::regs::power::base, models::regs::power::size}};
  secret_flow_.through_coprocessor = [this](models::Secrecy operands) {
    return cpu_.coprocessor->follow(operands);
  };
  cpu_.core().follow_secrets(secret_flow_);
}

void Chip::map_memory(models::Memory& memory, std::uint32_t base) {
  router_.map(base, memory.bytes().size()).bind(memory.socket);
  memory.on_write = [this, base](std::uint32_t offset, std::size_t size) {
    cpu_.core().memory_changed(base + offset, size);
  };
}

models::InterruptLine Chip::to_cpu(std::string_view source, models::Interrupt interrupt) {
  return [this, wire = wires_.line_of(source), interrupt](Cycles at, bool level) {
    wires_.set(wire, at, level);
    cpu_.core().csrs().set_pending(interrupt, level);
  };
}

models::InterruptLine Chip::to_plic(std::string_view source, unsigned line) {
  return [this, wire = wires_.line_of(source), line](Cycles at, bool level) {
    wires_.set(wire, at, level);
    plic_.set_level(line, at, level);
  };
}

bool Chip::in_ram(std::uint32_t address, std::uint64_t size) const {
  return address >= memory_map::kRam && address - memory_map::kRam + size <= ram_bytes_;
}

std::span<std::uint8_t> Chip::ram_from(std::uint32_t address) {
  if (!in_ram(address, 1)) return {};
  return ram_.bytes().subspan(address - memory_map::kRam);
}

std::span<std::uint8_t> Chip::memory_from(std::uint32_t address) {
  const std::uint32_t offset = address - memory_map::kFlash;
  if (flash_ && offset < flash_->bytes().size()) return flash_->bytes().subspan(offset);
  return ram_from(address);
}

void Chip::wake() {
  if (cpu_.core().state() != models::Core::State::asleep) return;
  if (power_) power_->release_cpu(cpu_.now());
  cpu_.core().wake();
}

void Chip::reset() {
  const Cycles now = cpu_.now();
  subsystem_.reset(now);
  if (power_) power_->reset(now);
  // The PLIC comes after the devices, whose lines it would latch.
  for (models::Target* device : std::array<models::Target*, 3>{&uart_, &clint_, &plic_}) {
    device->reset(now);
  }
  cpu_.core().reset();
}

void Chip::catch_up() {
  const Cycles now = cpu_.now();
  cpu_.core().count_clock(now);
  wires_.catch_up(now);
  subsystem_.schedule().catch_up(now);
}

}  // namespace ringvp::platform
