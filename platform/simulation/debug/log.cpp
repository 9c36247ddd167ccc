#include "platform/simulation/debug/log.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstring>

#include "models/cpu/core.h"
#include "platform/base/input_error.h"
#include "platform/simulation/debug/disassemble.h"
#include "platform/simulation/run/diagnosis.h"

namespace ringvp::platform {
namespace {

void log_line(Cycles at, std::string text) {
  text.resize(text.find_last_not_of(' ') + 1);
  if (std::fputs(fmt::format("{:>10}  {}\n", at, text).c_str(), stderr) < 0) {
    throw InputError("cannot write the log: {}", std::strerror(errno));
  }
}

}  // namespace

Log::Log(Simulation& simulation, bool instructions, bool bus)
    : simulation_(simulation), names_(simulation.design()), instructions_(instructions), bus_(bus) {
  static std::array<char, 1 << 16> buffer;
  std::setvbuf(stderr, buffer.data(), _IOFBF, buffer.size());
  simulation.add(*this);
  if (instructions) simulation.observe_instructions(true);
}

void Log::retired(const models::Retired& retired) {
  if (!instructions_) return;
  const Program::Function* function = simulation_.program().function_at(retired.pc);
  std::string effects;
  if (const unsigned rd = retired.instruction.rd; rd != 0) {
    effects = fmt::format("{} = {:#010x}", register_name(rd), simulation_.core().x(rd));
  }
  if (const auto& access = retired.access) {
    if (access->write && !effects.empty()) effects += ", ";
    effects += access->write ? fmt::format("{:#x} to ", access->data) : " from ";
    const std::string device = names_.name_of(access->address);
    effects += device.empty() ? fmt::format("{:#010x}", access->address) : device;
  }
  log_line(retired.start,
           fmt::format("{:08x}  {:<24} {:<8}  {:<28} {}", retired.pc,
                       function == nullptr
                           ? ""
                           : fmt::format("{}+{}", function->name, retired.pc - function->address),
                       fmt::format("{:0{}x}", retired.bits, 2 * models::length_of(retired.bits)),
                       disassemble(retired.bits, retired.pc), effects));
}

void Log::trapped(const models::Trap& trap) {
  if (!instructions_) return;
  log_line(simulation_.now(),
           fmt::format("{:08x}  trap: {}", trap.pc, name_cause(simulation_, trap)));
}

void Log::transferred(std::string_view initiator, const models::Transfer& transfer,
                      Cycles /*cycles*/, bool succeeded) {
  if (!bus_) return;
  std::string data = fmt::format("{} bytes", transfer.bytes.size());
  if (std::uint32_t word = 0; transfer.bytes.size() <= sizeof word) {
    std::memcpy(&word, transfer.bytes.data(), transfer.bytes.size());
    data = fmt::format("{:#0{}x}", word, 2 + 2 * transfer.bytes.size());
  }
  log_line(
      transfer.first_cycle,
      fmt::format("{:<10} {:<5}  {:#010x}  {:<28} {}", initiator, transfer.write ? "write" : "read",
                  transfer.address, names_.name_of(transfer.address), succeeded ? data : "fault"));
}

}  // namespace ringvp::platform
