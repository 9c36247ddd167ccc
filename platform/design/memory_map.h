#pragma once

#include <cstdint>

// What the chip shares with QEMU's `virt` board. The register description has the rest.
namespace ringvp::platform::memory_map {

// An export answers in this window.
inline constexpr std::uint32_t kAccelerators = 0x0400'0000, kAcceleratorsSize = 1U << 21;
inline constexpr std::uint32_t kFinisher = 0x0010'0000;
inline constexpr std::uint32_t kClint = 0x0200'0000;
inline constexpr std::uint32_t kPlic = 0x0c00'0000;
inline constexpr std::uint32_t kUart = 0x1000'0000;
inline constexpr std::uint32_t kFlash = 0x2000'0000;
inline constexpr std::uint32_t kRam = 0x8000'0000;

}  // namespace ringvp::platform::memory_map
