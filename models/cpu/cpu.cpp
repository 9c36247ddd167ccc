#include "models/cpu/cpu.h"

namespace ringvp::models {

Cpu::Cpu(const sc_core::sc_module_name& name, const Context& context, CpuEnvironment& environment,
         CoreOptions options, Memories memories, std::function<std::uint64_t(Cycles)> mtime)
    : sc_module(name),
      bus(kName, context, kName, 32),
      clock_(context.clock),
      environment_(environment),
      core_(*this, environment, options),
      memories_(memories),
      mtime_(std::move(mtime)) {
  bus.on_invalidate = [this] {
    needs_direct_memory_ = true;
    core_.shorten(0);
  };
  sc_core::sc_spawn_options thread;
  thread.set_stack_size(2 << 20);  // the host's services run on it
  sc_core::sc_spawn([this] { execute(); }, "execute", &thread);
}

void Cpu::execute() {
  while (true) {
    let_events_happen();
    if (core_.state() == Core::State::stopped || core_.now() >= limit_) break;
    if (needs_direct_memory_) request_direct_memory();
    if (core_.now() >= next_tick_) next_tick_ = kNever;
    environment_.tick();
    if (core_.state() == Core::State::asleep) {
      sleep();
    } else if (core_.state() == Core::State::running) {
      core_.run(std::min({clock_.next_event(), core_.now() + quantum_, next_tick_, limit_}));
    }
  }
  core_.count_clock(now());
  sc_core::sc_pause();
}

// Returns when nothing is left to happen up to the core's time, which a stall may move meanwhile.
void Cpu::let_events_happen() {
  while (clock_.now() < now() || sc_core::sc_pending_activity_at_current_time()) {
    sc_core::wait(clock_.duration(now() - clock_.now()));
  }
}

void Cpu::sleep() {
  const bool wakes = core_.csrs().wakes();
  if (!is_switched_off(core_.now(), wakes) && wakes) return core_.wake();
  const Cycles event = clock_.next_event();
  if (event >= kOutOfReach || core_.csrs().enabled() == 0) return environment_.nothing_to_wake();
  const Cycles quantum_end = others_are_working() ? core_.now() + quantum_ : kNever;
  core_.sleep_until(std::min({event, limit_, quantum_end, next_tick_}));
}

void Cpu::request_direct_memory() {
  needs_direct_memory_ = false;
  core_.attach({direct_memory(memories_.ram_address, memories_.ram_ports == 1),
                direct_memory(memories_.flash_address, true)});
}

DirectMemory Cpu::direct_memory(std::uint32_t address, bool one_port) {
  tlm::tlm_dmi dmi;
  if (!bus.request_dmi(address, dmi)) return {};
  return {dmi.get_dmi_ptr(), static_cast<std::uint32_t>(dmi.get_start_address()),
          static_cast<std::uint32_t>(dmi.get_end_address() - dmi.get_start_address() + 1),
          static_cast<unsigned>(clock_.cycles(dmi.get_read_latency())), one_port};
}

bool Cpu::write_register(std::uint32_t address, std::span<std::uint8_t> bytes) {
  const bool written = bus.transport({address, bytes, true, core_.now()}).has_value();
  core_.shorten(clock_.next_event());
  return written;
}

std::optional<Cycles> Cpu::access(MemoryAccess& access, Cycles at) {
  // Both halves of a misaligned access reach their devices at the instruction's start.
  const std::optional<Cycles> wait_states =
      bus.transfer({.address = access.address,
                    .bytes = {reinterpret_cast<std::uint8_t*>(&access.data), access.size},
                    .write = access.write,
                    .at = core_.now(),
                    .first_cycle = at});
  core_.shorten(clock_.next_event());
  return wait_states;
}

std::optional<Coprocessor::Answer> Cpu::custom(unsigned function, std::uint32_t a, std::uint32_t b,
                                               Cycles at) {
  if (coprocessor == nullptr) return std::nullopt;
  const Coprocessor::Answer answer = coprocessor->execute(function, a, b, at);
  core_.shorten(clock_.next_event());
  return answer;
}

}  // namespace ringvp::models
