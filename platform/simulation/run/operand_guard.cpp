#include "platform/simulation/run/operand_guard.h"

#include <fmt/core.h>

#include "platform/chip/chip.h"

namespace ringvp::platform {

void OperandGuard::guard(std::string_view block, std::span<const models::DmaBuffer> buffers) {
  std::erase_if(guarded_, [&](const Guarded& guarded) { return guarded.block == block; });
  for (const models::DmaBuffer& buffer : buffers) {
    if (simulation_.chip().in_ram(buffer.address, buffer.size)) guarded_.push_back({block, buffer});
  }
  models::AddressCover cover;
  for (const Guarded& guarded : guarded_) cover.add({guarded.buffer.address, guarded.buffer.size});
  simulation_.watch(*this, cover.range().first, cover.range().size);
}

void OperandGuard::accessed(const models::MemoryAccess& access) {
  for (const auto& [block, buffer] : guarded_) {
    const auto [name, address, size, written] = buffer;
    if (access.address - address >= size && address - access.address >= access.size) continue;
    if (access.write) {
      return simulation_.warn(
          "operand changed",
          fmt::format("operand {} is changed while in use by the {}", name, block));
    }
    if (written) {
      return simulation_.warn("result not done",
                              fmt::format("result {} is read before the {} is done", name, block));
    }
  }
}

}  // namespace ringvp::platform
