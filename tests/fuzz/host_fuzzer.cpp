// What the host takes from firmware and debuggers. The first byte says which: an ELF file,
// semihosting calls, GDB's packets one a line, the raw bytes of GDB's connection, or those of a
// Python chip's.
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <numeric>

#include "models/cpu/core.h"
#include "platform/base/input_error.h"
#include "platform/simulation/debug/gdb_server.h"
#include "platform/simulation/debug/script_server.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/semihosting_calls.h"

namespace ringvp::platform {
namespace {

void read_as_elf(std::string_view bytes) try {
  const Program program(scratch_file("input.elf", bytes));
  DebugInfo debug_info(program);
  for (const Image::Segment& segment : program.segments()) {
    require(std::ranges::count(segment.bytes, 0) <= segment.size, "a segment holds its bytes");
  }
  DebugInfo::Registers registers{};
  registers[1] = program.entry() + 8;
  for (std::uint32_t offset = 0; offset < 64; offset += 6) {
    debug_info.backtrace(program.entry() + offset, registers,
                         [&](std::uint32_t address) { return program.entry() + address % 64; });
  }
} catch (const InputError& error) {
  require(*error.what() != 0, "a refusal has a reason");
}

std::string framed(std::string_view lines) {
  std::string packets;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    packets += fmt::format("${}#{:02x}", line, std::accumulate(line.begin(), line.end(), 0) & 255);
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
  }
  return packets;
}

// SystemC elaborates once, so all sessions share one chip, which stands still.
Simulation& halted_chip() {
  static Console console;
  static Simulation* const simulation = [] {
    auto* made = new Simulation(resolve(read_design("signed"), {{"ring.n", std::int64_t{16}}}),
                                {.folder = scratch_folder(), .max_cycles = 1}, console);
    made->run();
    return made;
  }();
  return *simulation;
}

// The second end has the bytes to read, and then its end.
std::array<int, 2> connection_with(std::string_view bytes) {
  std::array<int, 2> ends{};
  require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends.data()) == 0 &&
              write(ends[0], bytes.data(), bytes.size()) >= 0 && shutdown(ends[0], SHUT_WR) == 0,
          "there is a connection");
  return ends;
}

void serve_script(std::string_view bytes) {
  const std::array<int, 2> ends = connection_with(bytes);
  Console console;
  ScriptServer server(halted_chip(), console, ends[1]);
  server.finished({});
  halted_chip().remove(server);
  for (const int end : ends) close(end);
}

void serve_debugger(std::string_view bytes) {
  const std::array<int, 2> ends = connection_with(bytes);
  Simulation& simulation = halted_chip();
  GdbServer server(simulation, ends[1]);
  for (int stop = 0; stop < 8; ++stop) {
    server.reached(simulation.core().pc());
    server.rescues({Exit::Reason::trap, 125, "a trap"});
  }
  close(ends[0]);
}

}  // namespace

void fuzz(Choices choices) {
  const std::uint8_t kind = choices.byte();
  if (kind == 'e') read_as_elf(choices.take());
  if (kind == 's') make_semihosting_calls(choices);
  if (kind == 'w') serve_script(choices.take());
  if (kind == 'g') serve_debugger(framed(choices.take()));
  if (kind == 'r') serve_debugger(choices.take());
}

}  // namespace ringvp::platform
