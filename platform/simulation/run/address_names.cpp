#include "platform/simulation/run/address_names.h"

#include <fmt/format.h>
#include "platform/chip/chip.h"
#include "platform/chip/memory_map.h"

namespace ringvp {

AddressNames::AddressNames(const Design& design)
    : ring_(design.ring), devices_(reserved_devices(design.blocks)) {
  devices_.insert(devices_.end(), {regs::config::device(),
                                   {"clint", memory_map::kClint, Clint::kSize, Clint::kRegisters},
                                   {"plic", memory_map::kPlic, Plic::kSize, Plic::kRegisters},
                                   {"uart", memory_map::kUart, Uart::kSize},
                                   {"finisher", memory_map::kFinisher, Finisher::kSize}});
}

std::string AddressNames::name_of(std::uint32_t address) const {
  if (const std::uint32_t offset = address - regs::polyram::base; offset < regs::polyram::size) {
    return fmt::format("polyram[{}][{}]", offset / PolyRam::kSlotBytes,
                       offset % PolyRam::kSlotBytes / ring_.coefficient_bytes());
  }
  for (const regs::Device& device : devices_) {
    const std::uint32_t offset = address - device.base;
    if (offset >= device.size) continue;
    for (const regs::RegisterSpec& spec : device.registers) {
      const std::uint32_t index = (offset - spec.offset) / 4;
      if (index >= spec.count) continue;
      return fmt::format("{}.{}{}", device.name, spec.name,
                         spec.count == 1 ? "" : fmt::format("[{}]", index));
    }
    return fmt::format("{}+{:#x}", device.name, offset);
  }
  return "";
}

}  // namespace ringvp
