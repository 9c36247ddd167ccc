#include "platform/simulation/run/host_services.h"

#include "platform/chip/chip.h"
#include "platform/simulation/host/start_up_code.h"

namespace ringvp::platform {

HostServices::HostServices(Simulation& simulation, const Workload& workload, Console& console)
    : serial(simulation, workload, console),
      htif(simulation, console),
      simulation_(simulation),
      console_(console),
      semihosting_(*this, console, workload.folder, workload.arguments) {
  if (workload.until_output.empty()) return;
  awaited_.emplace(workload.until_output);
  console.listeners.emplace_back([this](std::string_view bytes) {
    if (awaited_->hear(bytes)) simulation_.stop({Exit::Reason::until});
  });
}

HostServices::~HostServices() { console_.listeners.clear(); }

Cycles HostServices::semihost() {
  constexpr unsigned kA0 = 10;
  constexpr unsigned kA1 = 11;
  // Since long transfers take time, a cycle limit also bounds the host's work.
  constexpr std::size_t kBytesPerCycle = 64;
  models::Core& core = simulation_.core();
  const Semihosting::Answer answer = semihosting_.call(core.x(kA0), core.x(kA1));
  core.set_x(kA0, answer.value);
  core.set_x(kA1, answer.argument);
  return answer.bytes_moved / kBytesPerCycle;
}

void HostServices::exit(std::uint32_t code) {
  simulation_.stop({Exit::Reason::exit, static_cast<int>(code)});
}

void HostServices::flush() {
  console_.flush();
  serial.flush();
}

void HostServices::tick() {
  constexpr Cycles kFlushCycles = 1 << 16;
  if (simulation_.now() - flushed_at_ < kFlushCycles) return;
  flushed_at_ = simulation_.now();
  flush();
}

void HostServices::finished(const Outcome& outcome) {
  if (outcome.exit.reason == Exit::Reason::exit && outcome.exit.code == 0) return;
  semihosting_.files().cut_short(simulation_.workload().arguments);
}

std::span<std::uint8_t> HostServices::memory_from(std::uint32_t address, bool to_write) {
  Chip& chip = simulation_.chip();
  return to_write ? chip.ram_from(address) : chip.memory_from(address);
}

void HostServices::changed(std::uint32_t address, std::size_t size) {
  simulation_.core().memory_changed(address, size);
  simulation_.chip().secrets().fill(address, size, {});
}

double HostServices::seconds() {
  return static_cast<double>(simulation_.now()) / (simulation_.design().clock_mhz * 1e6);
}

bool HostServices::expects_program_name(std::uint32_t line_capacity) {
  return ringvp::platform::expects_program_name(
      simulation_.program(), line_capacity,
      [this](std::uint32_t address) { return memory_from(address, false); });
}

void HostServices::refused(const std::string& message) { simulation_.warn("refused", message); }

}  // namespace ringvp::platform
