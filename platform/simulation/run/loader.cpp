#include "platform/simulation/run/loader.h"

#include <algorithm>

#include "platform/base/input_error.h"
#include "platform/chip/chip.h"
#include "platform/chip/memory_map.h"

namespace ringvp::platform {

void load_program(const Program& program, Chip& chip) {
  for (const auto& [address, size, bytes, run_address] : program.segments()) {
    // Linkers often put the ELF's own headers just below the code.
    const std::uint32_t below = address < memory_map::kRam ? memory_map::kRam - address : 0;
    const bool headers = below < size && bytes.size() >= 4 && bytes[0] == 0x7f && bytes[1] == 'E';
    const std::uint32_t skipped = headers ? below : 0;
    if (!chip.in_ram(address + skipped, size - skipped)) {
      throw InputError(
          "{}: a segment of {} bytes at {:#010x} is not in RAM, which has {} KiB (ram.kib) from "
          "{:#010x}",
          program.path(), size, address, chip.ram_from(memory_map::kRam).size() / 1024,
          memory_map::kRam);
    }
    std::ranges::copy(bytes.subspan(std::min<std::size_t>(skipped, bytes.size())),
                      chip.ram_from(address + skipped).begin());
  }
  if (!chip.in_ram(program.entry(), 2) || program.entry() % 2 != 0) {
    throw InputError("{}: the entry point {:#010x} is no instruction in RAM", program.path(),
                     program.entry());
  }
  chip.cpu().core().set_pc(program.entry());
}

void reload_program(const Program& program, Chip& chip) {
  for (const Program::Segment& segment : program.segments()) {
    const std::span<std::uint8_t> ram = chip.ram_from(segment.address);
    std::ranges::fill(ram.first(std::min<std::size_t>(ram.size(), segment.size)), 0);
  }
  load_program(program, chip);
}

}  // namespace ringvp::platform
