#include "platform/simulation/debug/script_server.h"

#include <algorithm>

#include "platform/base/input_error.h"
#include "platform/base/interruption.h"
#include "platform/base/strings.h"
#include "platform/base/suggestions.h"
#include "platform/chip/chip.h"
#include "platform/simulation/debug/disassemble.h"
#include "platform/simulation/host/function_names.h"
#include "platform/simulation/host/loopback_port.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kMostMib = 16;  // that one request or reply moves
constexpr std::size_t kMostBytes = kMostMib << 20;

std::string bytes_in(const json::value& digits) { return from_hex(digits.as_string()).value(); }

std::uint32_t address_in(const json::value& number) {
  if (number.is_int64() && number.get_int64() >> 32 == 0) return number.get_int64();
  throw InputError("{} is neither a name nor an address of 32 bits",
                   shortened(json::serialize(number)));
}

}  // namespace

ScriptServer::ScriptServer(Simulation& simulation, Console& console, int socket)
    : simulation_(simulation), socket_(socket), requests_(socket) {
  simulation.add(*this);
  console.take_script(*this);
  console.listeners.emplace_back([this](std::string_view bytes) { hear(bytes); });
}

void ScriptServer::hear(std::string_view bytes) {
  output_ += bytes;
  if ((goal_.output && goal_.output->hear(bytes)) || output_.size() > kMostBytes)
    simulation_.core().shorten(0);
}

void ScriptServer::reached(std::uint32_t pc) {
  if (std::ranges::count(goal_.addresses, pc) != 0 && stood_at_ != simulation_.now())
    stand("arrived");
}

void ScriptServer::tick() {
  if (!is_connected_ || simulation_.core().state() == models::Core::State::stopped) return;
  // A script sends nothing while the chip runs, so it has gone if there is something to read.
  constexpr unsigned kTicksBetweenPolls = 64;
  if (++ticks_ % kTicksBetweenPolls == 0 && requests_.is_ready(0)) return abandon();
  if (goal_.output && goal_.output->heard()) return stand("arrived");
  if (output_.size() > kMostBytes)
    return give_up(fmt::format("the firmware printed more than {} MiB", kMostMib));
  if (simulation_.now() >= goal_.deadline) give_up("deadline");
}

void ScriptServer::give_up(const std::string& reason) {
  if (!goal_.is_the_end) return stand(reason);
  simulation_.stop(goal_.is_at_once ? Exit{Exit::Reason::until}
                                    : Exit{Exit::Reason::limit, Exit::kLimitStatus});
}

void ScriptServer::warned(const Warning& warning) {
  const std::vector<SourcePlace>& places = warning.backtrace;
  warnings_.emplace_back(warning.message + (places.empty() ? "" : ", in " + places[0].text()));
}

// Semihosting cannot go on without a byte, while the UART asks only if one is ready.
std::optional<char> ScriptServer::read() {
  while (is_connected_ && !is_ready(0)) stand("the firmware waits for input");
  if (!input_.empty()) {
    const char byte = input_.front();
    input_.pop_front();
    return byte;
  }
  if (std::exchange(gave_the_end_, true)) simulation_.stop({Exit::Reason::until});
  return std::nullopt;
}

// Firmware that sleeps until more input comes has done all that the script gave it to do.
bool ScriptServer::rescues(const Exit& exit) {
  if (!gave_the_end_ || exit.reason != Exit::Reason::deadlock) return false;
  simulation_.stop({Exit::Reason::until});
  return true;
}

void ScriptServer::finished(const Outcome& outcome) {
  has_ended_ = true;
  if (goal_.output && goal_.output->heard()) stand("arrived");
  const bool was_asked_to = outcome.exit.reason == Exit::Reason::until;
  while (is_connected_ && !goal_.is_the_end)
    stand(was_asked_to ? "the run has ended" : outcome.exit.failure());
  reply({});
}

void ScriptServer::stand(const std::string& reason) {
  stood_at_ = simulation_.now();
  reply({{"reason", reason}});
  while (const std::optional<std::string> line = receive()) {
    try {
      std::optional<json::object> fields = answer(json::parse(*line).as_object());
      if (!fields) return;
      reply(std::move(*fields));
    } catch (const std::exception& error) {
      reply({{"error", error.what()}});
    }
  }
  abandon();
}

std::optional<std::string> ScriptServer::receive() {
  std::string line;
  while (is_connected_) {
    if (line.size() == 4 * kMostBytes) {
      reply({{"error", fmt::format("a request has at most {} MiB", 4 * kMostMib)}});
      break;
    }
    const std::optional<char> byte = requests_.read();
    if (!byte) break;
    if (*byte == '\n') return line;
    line += *byte;
  }
  return std::nullopt;
}

void ScriptServer::reply(json::object fields) {
  if (!output_.empty()) fields["output"] = to_hex(std::exchange(output_, {}));
  if (!warnings_.empty()) fields["warnings"] = std::exchange(warnings_, {});
  send_all(socket_, json::serialize(fields) + '\n');
}

void ScriptServer::abandon() {
  is_connected_ = false;
  goal_ = {};
  simulation_.stop({Exit::Reason::interrupted, kInterruptedStatus, "the script has gone"});
}

std::optional<json::object> ScriptServer::answer(const json::object& request) {
  const json::string& verb = request.at("do").as_string();
  models::Core& core = simulation_.core();
  if (verb == "run" || verb == "finish") {
    set_goal(request);
    return std::nullopt;
  }
  if (verb == "cycles") return {{{"value", simulation_.now()}}};
  if (verb == "energy") {
    if (!simulation_.workload().activity) throw InputError("energy is not counted");
    const traces::Energy energy = traces::price(simulation_.costs().tariff, simulation_.activity());
    return {{{"value", energy.total.energy_nj()}}};
  }
  if (verb == "registers") {
    json::object registers{{"pc", core.pc()}};
    for (unsigned i = 0; i < 32; ++i) registers[register_name(i)] = core.x(i);
    return {{{"value", std::move(registers)}}};
  }
  if (verb == "send") {
    const std::string bytes = bytes_in(request.at("bytes"));
    if (input_.size() + bytes.size() > kMostBytes)
      throw InputError("at most {} MiB of input can wait for the firmware", kMostMib);
    input_.insert(input_.end(), bytes.begin(), bytes.end());
    return json::object();
  }
  const bool writes = verb == "write";
  if (!writes && verb != "read") throw InputError("there is no request '{}'", shortened(verb));
  std::string bytes = writes ? bytes_in(request.at("bytes")) : "";
  const std::size_t size = writes ? bytes.size() : request.at("size").as_int64();
  if (size > kMostBytes) throw InputError("a call moves from 0 to {} MiB", kMostMib);
  bytes.resize(size);
  const std::uint32_t address = address_of(request.at("place"), bytes.size());
  const std::span data(reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size());
  if (!data.empty() &&
      !(writes ? simulation_.poke(address, data) : simulation_.peek(address, data))) {
    throw InputError("{} bytes at {:#010x} cannot be {}", data.size(), address,
                     writes ? "written" : "read");
  }
  return {{{"value", writes ? "" : to_hex(bytes)}}};
}

void ScriptServer::set_goal(const json::object& request) {
  const json::value& cycles = request.at("cycles");
  if (!cycles.is_int64() || cycles.get_int64() < 0)
    throw InputError("cycles are counted from 0 to 2^63, and not {}", json::serialize(cycles));
  Goal goal{.deadline = simulation_.now() + cycles.get_int64(),
            .is_the_end = request.at("do") == "finish",
            .is_at_once = cycles == 0};
  if (const json::value* text = request.if_contains("text"))
    goal.output.emplace(bytes_in(*text)).hear(bytes_in(request.at("heard")));
  if (const json::value* place = request.if_contains("place")) goal.addresses = entries_of(*place);
  goal_ = std::move(goal);
  if (has_ended_) return;
  for (const std::uint32_t address : goal_.addresses) simulation_.core().add_stop(address);
  if (is_ready(0)) simulation_.chip().uart().line_changed(simulation_.now());
  simulation_.chip().cpu().tick_at(goal_.deadline);
  // The core must look at the UART's new event, and at whatever else the script has changed.
  simulation_.core().shorten(0);
}

std::uint32_t ScriptServer::address_of(const json::value& place, std::size_t size) {
  if (!place.is_string()) return address_in(place);
  const std::string name(place.get_string());
  const std::vector<MemoryLayout::Symbol> found = simulation_.program().symbols_named(name);
  if (found.empty()) return entries_of(place).front();
  if (found.size() > 1)
    throw InputError("{} variables have the name {}, so give an address", found.size(), name);
  if (found[0].size != 0 && size > found[0].size)
    throw InputError("{} has {} bytes, and not {}", name, found[0].size, size);
  return found[0].address;
}

std::vector<std::uint32_t> ScriptServer::entries_of(const json::value& place) {
  if (!place.is_string()) return {address_in(place)};
  const std::string name(place.get_string());
  const NamedFunction function = find_function(simulation_.debug_info(), name);
  if (!function.ambiguity.empty()) throw InputError("{}", function.ambiguity);
  if (function.exists()) return function.entries;
  const Program& program = simulation_.program();
  std::vector<std::string> names;
  for (const Program::Function& known : program.functions()) names.push_back(known.name);
  for (const MemoryLayout::Symbol& known : program.layouts()[0].symbols())
    names.emplace_back(shortened(known.name));
  if (std::ranges::count(names, name) != 0) throw InputError("{} is no function", name);
  throw InputError(
      "{} has no symbol '{}'; {}", program.path(), shortened(name),
      names.empty() ? "it is stripped, or no ELF file" : "the nearest is " + nearest(name, names));
}

}  // namespace ringvp::platform
