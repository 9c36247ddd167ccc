#include "platform/simulation/run/diagnosis.h"

#include <fmt/format.h>

#include "platform/base/suggestions.h"
#include "platform/chip/chip.h"
#include "platform/design/isa_name.h"
#include "platform/design/memory_map.h"
#include "platform/simulation/run/address_names.h"

namespace ringvp::platform {
namespace {

std::string explain_address(Simulation& simulation, std::uint32_t address) {
  const unsigned ram_kib = simulation.design().ram_kib;
  constexpr unsigned kJustPastKib = 64;
  if ((address - memory_map::kRam) / 1024 - ram_kib < kJustPastKib) {
    return fmt::format("{:#010x}, past the end of RAM (ram.kib = {})", address, ram_kib);
  }
  if (const models::FlashWindow flash = simulation.design().flash;
      (address - flash.base) / 1024 < flash.size / 1024 + kJustPastKib) {
    return fmt::format(
        "{:#010x}, {} (flash.kib = {})", address,
        address - flash.base < flash.size ? "in read-only flash" : "past the end of flash",
        flash.size / 1024);
  }
  const std::string device = AddressNames(simulation.design()).name_of(address);
  std::array<std::uint8_t, 1> byte{};
  if (device.empty()) return fmt::format("{:#010x}, where there is no memory", address);
  const auto& own = simulation.design().user_blocks;
  if (std::ranges::any_of(own,
                          [&](const auto& block) { return device.starts_with(block->name + '+'); }))
    return fmt::format("{:#010x} ({}), to which the block answers with PSLVERR", address, device);
  if (simulation.peek(address, byte)) return fmt::format("{:#010x} ({})", address, device);
  return fmt::format("{:#010x} ({}), which design {} lacks", address, device,
                     simulation.design().name);
}

std::string explain_external(Chip& chip) {
  std::vector<std::string> facts;
  for (const models::Accelerator* block : chip.subsystem().blocks_by_address()) {
    if (chip.power() && chip.power()->is_off(block->power_domain())) continue;
    if (block->device().interrupt_line == 0) continue;
    const char* obstacle = chip.plic().obstacle(block->device().interrupt_line);
    if (!block->has_interrupt_wire()) {
      facts.push_back(fmt::format("the block {} has no output irq", block->component()));
    } else if (!block->interrupts()) {
      const bool is_masked = block->done() && !block->device().registers.empty();
      facts.push_back(describe(*block) + (is_masked ? ", but its interrupt_enable is 0" : ""));
    } else if (obstacle != nullptr) {
      facts.push_back(fmt::format("{} and interrupts, but {}", describe(*block), obstacle));
    }
  }
  if (facts.empty()) return "an external interrupt, which no device will raise";
  return fmt::format("an external interrupt ({})", fmt::join(facts, "; "));
}

// A stack that outgrows its room tramples the data, then the code, and at last leaves RAM.
std::string explain_stack(Simulation& simulation) {
  constexpr std::uint32_t kLargestFrame = 1 << 24;
  const std::uint32_t pointer = simulation.core().x(2);
  const bool below_ram = pointer < memory_map::kRam && memory_map::kRam - pointer < kLargestFrame;
  if (!below_ram && simulation.program().function_at(pointer) == nullptr) return "";
  return fmt::format("; the stack seems to have overflowed: sp {:#010x} is {}", pointer,
                     below_ram ? "below RAM" : "in the code");
}

}  // namespace

std::string describe(const models::Accelerator& block) {
  std::string text = fmt::format("the {} is ", block.basename());
  text += block.busy()
              ? fmt::format("busy with {} since cycle {}", block.operation(), block.started())
          : block.done() ? "done"
                         : "idle";
  return block.errors() == 0 ? text : fmt::format("{} with error bits {:#x}", text, block.errors());
}

std::optional<std::string> explain_lack(const Design& design, const models::Trap& trap) {
  if (models::Exception{trap.cause} != models::Exception::illegal_instruction) return std::nullopt;
  const models::InstructionSpec& spec = models::spec_of(models::decode(trap.value).op);
  if (design.cpu.isa.has(spec.extension)) return std::nullopt;
  return fmt::format(
      "illegal instruction {:#010x}: {} needs the extension {}; add --set cpu.isa={}", trap.value,
      spec.mnemonic, name_of(spec.extension), name_of(design.cpu.isa.with(spec.extension)));
}

std::string name_cause(Simulation& simulation, const models::Trap& trap) {
  if ((trap.cause & models::Trap::kInterruptBit) != 0) {
    const auto interrupt =
        static_cast<models::Interrupt>(trap.cause & ~models::Trap::kInterruptBit);
    return interrupt == models::Interrupt::timer      ? "timer interrupt"
           : interrupt == models::Interrupt::external ? "external interrupt"
                                                      : "software interrupt";
  }
  switch (static_cast<models::Exception>(trap.cause)) {
    case models::Exception::fetch_fault:
      return fmt::format("instruction access fault: {:#010x} is not in RAM{}", trap.value,
                         simulation.design().flash.size != 0 ? " or flash" : "");
    case models::Exception::illegal_instruction:
      if (const auto lack = explain_lack(simulation.design(), trap)) return *lack;
      return fmt::format("illegal instruction {:#010x}{}", trap.value,
                         models::decode(trap.value).op == models::Op::custom
                             ? ", which needs a design with a block of the kind instruction"
                             : "");
    case models::Exception::breakpoint:
      return "breakpoint (ebreak)";
    case models::Exception::load_misaligned:
    case models::Exception::store_misaligned:
      return fmt::format("atomic access at {:#010x}, which is no multiple of 4", trap.value);
    case models::Exception::load_fault:
      return "load access fault at " + explain_address(simulation, trap.value);
    case models::Exception::store_fault:
      return "store access fault at " + explain_address(simulation, trap.value);
    default:
      return "environment call (ecall)";
  }
}

std::string explain_trap(Simulation& simulation, const models::Trap& trap) {
  const models::Csrs& csrs = simulation.core().csrs();
  const std::string function = simulation.debug_info().place_of(trap.pc).function;
  return fmt::format(
      "unhandled trap: {}; pc {:#010x}{}, cycle {}{}{}", name_cause(simulation, trap), trap.pc,
      function.empty() ? "" : " in " + function, simulation.now(),
      csrs.has_handler()
          ? fmt::format("; the handler at {:#010x} cannot run", csrs.handler_of(trap.cause))
          : "",
      explain_stack(simulation));
}

std::string explain_sleep(Simulation& simulation) {
  const std::uint32_t enabled = simulation.core().csrs().enabled();
  const auto awaits = [enabled](models::Interrupt interrupt) {
    return (enabled >> static_cast<unsigned>(interrupt) & 1) != 0;
  };
  std::vector<std::string> awaited;
  if (awaits(models::Interrupt::external)) awaited.push_back(explain_external(simulation.chip()));
  if (awaits(models::Interrupt::timer))
    awaited.emplace_back("the timer, whose deadline is out of reach");
  if (awaits(models::Interrupt::software))
    awaited.emplace_back("a software interrupt, which only it can raise");
  return fmt::format("nothing can end the CPU's sleep (wfi) at cycle {}: {}", simulation.now(),
                     awaited.empty() ? "mie enables no interrupt"
                                     : fmt::format("it awaits {}", fmt::join(awaited, ", or ")));
}

std::string explain_missing_region(const Program& program, const std::string& name) {
  std::vector<std::string> names;
  for (const Program::Function& function : program.functions()) names.push_back(function.name);
  return fmt::format("{} has no function or marker '{}'; {}", program.path(), name,
                     names.empty() ? "it is stripped, or no ELF file"
                                   : "it may be inlined. The nearest is " + nearest(name, names));
}

}  // namespace ringvp::platform
