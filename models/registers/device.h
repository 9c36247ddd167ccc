#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace ringvp::models::regs {

// A register, or `count` of them at a stride of 4. `readable` and `writable` are bit masks.
struct RegisterSpec {
  const char* name;
  std::uint32_t offset;
  std::uint32_t count;
  std::uint32_t reset;
  std::uint32_t readable;
  std::uint32_t writable;

  // The registers of one device are told apart by their offsets.
  constexpr bool operator==(const RegisterSpec& other) const { return offset == other.offset; }
};

// A device as firmware sees it.
struct Device {
  std::string name;
  std::uint32_t base = 0;
  std::uint32_t size = 0;
  std::span<const RegisterSpec> registers;
  unsigned interrupt_line = 0;     // The PLIC has no line 0, so that means none.
  std::uint32_t presence_bit = 0;  // This is set in config.blocks if the chip has the device.
};

}  // namespace ringvp::models::regs
