#pragma once

#include <string>
#include <string_view>

#include "platform/simulation/run/simulation.h"

// The chip's registers and memory, in the encodings of GDB's packets.
namespace ringvp::platform::gdb_target {

std::string target_description();

// These give the reply, which may be an error.
std::string read_register(Simulation& simulation, std::uint32_t number);
std::string read_registers(Simulation& simulation);
std::string read_memory(Simulation& simulation, std::string_view request);

bool write_register(Simulation& simulation, std::uint32_t number, std::string_view digits);
bool write_registers(Simulation& simulation, std::string_view digits);

struct MemoryWrite {
  std::uint32_t address;
  std::string bytes;
};
// Empty if the request is malformed.
std::optional<MemoryWrite> parse_write(std::string_view request, bool binary);
bool write_memory(Simulation& simulation, MemoryWrite write);

}  // namespace ringvp::platform::gdb_target
