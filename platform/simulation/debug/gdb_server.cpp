#include "platform/simulation/debug/gdb_server.h"

#include <fmt/core.h>

#include <cstdio>
#include <sstream>
#include <utility>

#include "models/cpu/core.h"
#include "models/cpu/cpu.h"
#include "platform/base/interruption.h"
#include "platform/base/strings.h"
#include "platform/simulation/debug/gdb_monitor.h"
#include "platform/simulation/debug/gdb_target.h"

namespace ringvp::platform {
namespace {

constexpr Cycles kPollCycles = 1 << 18;
constexpr const char* kInterruptSignal = "T02";
constexpr const char* kTrapSignal = "T05";

const char* signal_for(const Exit& exit) {
  if (exit.reason != Exit::Reason::trap) return kTrapSignal;
  switch (static_cast<models::Exception>(exit.cause)) {
    case models::Exception::illegal_instruction:
      return "T04";
    case models::Exception::fetch_fault:
    case models::Exception::load_misaligned:
    case models::Exception::store_misaligned:
    case models::Exception::load_fault:
    case models::Exception::store_fault:
      return "T0b";
    default:
      return kTrapSignal;
  }
}

}  // namespace

GdbServer::GdbServer(Simulation& simulation, int socket)
    : simulation_(simulation), connection_(socket), reset_(simulation) {
  simulation.add(*this);
  simulation.tick_every(Cycles{1} << 24);
  halt_at_next_instruction(kTrapSignal);
}

GdbServer::~GdbServer() {
  detach();
  simulation_.remove(*this);
}

void GdbServer::halt_at_next_instruction(std::optional<std::string> reason) {
  if (reason.has_value() != pending_halt_.has_value()) {
    simulation_.observe_instructions(reason.has_value());
  }
  pending_halt_ = std::move(reason);
  step_starts_at_.reset();
}

void GdbServer::reached(std::uint32_t pc) {
  const bool starts_step = std::exchange(step_starts_at_, std::nullopt) == pc;
  std::optional<std::string> reason = starts_step ? std::nullopt : pending_halt_;
  if (!reason && breakpoints_.stops_at(pc)) reason = kTrapSignal;
  while (reason) {
    halt(*std::exchange(reason, std::nullopt));
    // GDB's `jump` may land on another breakpoint.
    const bool moved = std::exchange(pc, simulation_.core().pc()) != simulation_.core().pc();
    if (moved && breakpoints_.stops_at(pc)) reason = kTrapSignal;
  }
  // Also after a halt here, or a step would pass the access unseen.
  if (const std::optional<std::string> hit = watchpoint_ahead(pc)) halt(*hit);
}

// GDB expects to halt before the access, and steps over it by itself.
std::optional<std::string> GdbServer::watchpoint_ahead(std::uint32_t pc) {
  if (breakpoints_.watched().size == 0) return std::nullopt;
  std::uint32_t bits = 0;
  simulation_.peek(pc, bytes_of(bits));
  const auto [op, rd, rs1, rs2, offset] = models::decode(bits);
  if (!models::accesses_memory(op)) return std::nullopt;
  const auto hit_by = [&, address = simulation_.core().x(rs1) + offset,
                       size = models::spec_of(op).bytes](bool write) {
    return breakpoints_.hit_by({address, size, write});
  };
  const std::optional<std::string> hit = hit_by(models::is_store(op));
  return !hit && models::is_update(op) ? hit_by(true) : hit;
}

void GdbServer::transferred(std::string_view initiator, const models::Transfer& transfer,
                            Cycles /*cycles*/, bool succeeded) {
  if (initiator == models::Cpu::kName || !succeeded) return;
  const auto size = static_cast<unsigned>(transfer.bytes.size());
  if (auto hit = breakpoints_.hit_by({transfer.address, size, transfer.write})) {
    halt_at_next_instruction(std::move(hit));
  }
}

void GdbServer::tick() {
  if (!connection_.is_open() || simulation_.now() - polled_at_ < kPollCycles) return;
  polled_at_ = simulation_.now();
  if (!connection_.wants_attention()) {
    if (!connection_.is_open()) detach();
  } else if (simulation_.core().state() == models::Core::State::asleep) {
    halt_between_instructions(kInterruptSignal);
  } else {
    halt_at_next_instruction(kInterruptSignal);
  }
}

bool GdbServer::rescues(const Exit& exit) {
  if (!connection_.is_open()) return false;
  connection_.send("O" + to_hex("ringvp: " + exit.explanation + '\n'));
  halt_between_instructions(signal_for(exit));
  return modified_;
}

void GdbServer::finished(const Outcome& outcome) {
  connection_.send(fmt::format("W{:02x}", outcome.exit.status()));
}

void GdbServer::halt(const std::string& reason) {
  reason_ = reason;
  halt_at_next_instruction(std::nullopt);
  modified_ = false;
  std::fflush(nullptr);
  if (std::exchange(resumed_, false)) connection_.send(reason_);
  while (const std::optional<std::string> packet = connection_.receive()) {
    const std::optional<std::string> reply = answer(*packet);
    if (!reply) return reset_.keep_if_loaded();
    connection_.send(*reply);
    if (*packet == "QStartNoAckMode") connection_.stop_acknowledging();
  }
  detach();
  simulation_.stop_if_interrupted();
}

void GdbServer::halt_between_instructions(const std::string& reason) {
  halt(reason);
  if (pending_halt_) step_starts_at_ = simulation_.core().pc();
}

void GdbServer::detach() {
  connection_.close();
  breakpoints_ = {};
  simulation_.watch(*this, 0, 0);
  halt_at_next_instruction(std::nullopt);
}

std::optional<std::string> GdbServer::answer(std::string_view packet) {
  const auto verdict = [](bool done) { return done ? "OK" : kGdbError; };
  std::string_view request = packet.substr(packet.empty() ? 0 : 1);
  switch (packet.empty() ? '\0' : packet[0]) {
    case '?':
      return reason_;
    case 'g':
      return gdb_target::read_registers(simulation_);
    case 'p':
      return gdb_target::read_register(simulation_, take_number(request).value_or(~0U));
    case 'm':
      return gdb_target::read_memory(simulation_, request);
    case 'G':
    case 'P':
    case 'M':
    case 'X':
      return verdict(modify(packet[0], request));
    case 'Z':
    case 'z':
      return verdict(change_breakpoint(request, packet[0] == 'Z'));
    case 'H':
    case 'T':
      return "OK";
    case 'q':
    case 'Q':
      return answer_query(packet);
    default:
      return resume(packet);
  }
}

std::optional<std::string> GdbServer::resume(std::string_view packet) {
  if (packet == "vCont?") return "vCont;c;C;s;S";
  if (packet == "k" || packet.starts_with("vKill") || packet.starts_with('D')) {
    if (packet != "k") connection_.send("OK");
    if (packet[0] != 'D') {
      simulation_.stop({Exit::Reason::interrupted, kInterruptedStatus, "killed by the debugger"});
    }
    detach();
    return std::nullopt;
  }
  if (packet.starts_with("vCont;")) packet.remove_prefix(6);
  if (packet.find_first_of("cCsS") != 0) return "";
  if (packet[0] == 's' || packet[0] == 'S') halt_at_next_instruction(kTrapSignal);
  resumed_ = true;
  return std::nullopt;
}

std::string GdbServer::answer_query(std::string_view packet) {
  const auto takes = [&](std::string_view prefix) {
    const bool matches = packet.starts_with(prefix);
    if (matches) packet.remove_prefix(prefix.size());
    return matches;
  };
  if (takes("qSupported")) {
    return fmt::format("PacketSize={:x};qXfer:features:read+;QStartNoAckMode+;vContSupported+",
                       GdbConnection::kLongestPacket);
  }
  if (packet == "QStartNoAckMode") return "OK";
  if (takes("qAttached")) return "1";
  if (takes("qRcmd,")) return to_hex(monitor(from_hex(packet).value_or("?")));
  if (!takes("qXfer:features:read:target.xml:")) return "";
  const std::string xml = gdb_target::target_description();
  const std::optional<std::uint32_t> offset = take_number(packet);
  const std::optional<std::uint32_t> length = take_number(packet);
  if (!offset || !length || *offset > xml.size()) return kGdbError;
  return (*length < xml.size() - *offset ? "m" : "l") + xml.substr(*offset, *length);
}

// The chip stays halted after any reset, since GDB takes it to be.
std::string GdbServer::monitor(std::string_view command) {
  std::istringstream words(lower_case(command));
  std::string word;
  words >> word;
  if (word == "halt") return "halted\n";
  if (word != "reset" && word != "system_reset") return monitor_text(simulation_, command);
  reset_.reset();
  modified_ = true;
  return fmt::format("reset, and halted at {:#010x}\n", simulation_.core().pc());
}

bool GdbServer::modify(char kind, std::string_view request) {
  modified_ = true;
  if (kind == 'G') return gdb_target::write_registers(simulation_, request);
  if (kind != 'P') {
    const auto write = gdb_target::parse_write(request, kind == 'X');
    if (!write || !gdb_target::write_memory(simulation_, *write)) return false;
    reset_.written(*write);
    return true;
  }
  const std::optional<std::uint32_t> number = take_number(request);
  return number && gdb_target::write_register(simulation_, *number, request);
}

bool GdbServer::change_breakpoint(std::string_view request, bool insert) {
  const std::optional<std::uint32_t> type = take_number(request);
  const std::optional<std::uint32_t> address = take_number(request);
  const std::optional<std::uint32_t> length = take_number(request);
  using Type = GdbBreakpoints::Type;
  if (!type || !address || !length || Type{*type} > Type::access) return false;
  if (!insert) {
    breakpoints_.erase(Type{*type}, *address, *length);
  } else if (!breakpoints_.insert(Type{*type}, *address, *length)) {
    return false;
  } else if (Type{*type} < Type::write) {
    simulation_.core().add_stop(*address);
  }
  const models::AddressRange watched = breakpoints_.watched();
  simulation_.watch(*this, watched.first, watched.size);
  return true;
}

}  // namespace ringvp::platform
