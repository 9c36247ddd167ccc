#include "platform/simulation/run/operand_guard.h"

#include <fmt/core.h>

#include "platform/chip/chip.h"

namespace ringvp {

void OperandGuard::guard(const std::vector<Controller::Buffer>& buffers) {
  buffers_ = buffers;
  std::erase_if(buffers_, [&](const Controller::Buffer& buffer) {
    return !simulation_.chip().in_ram(buffer.address, buffer.size);
  });
  std::uint32_t first = ~0U;
  std::uint32_t last = 0;
  for (const Controller::Buffer& buffer : buffers_) {
    first = std::min(first, buffer.address);
    last = std::max(last, buffer.address + buffer.size - 1);
  }
  simulation_.watch(*this, first, buffers_.empty() ? 0 : last - first + 1);
}

void OperandGuard::accessed(const MemoryAccess& access) {
  for (const auto& [name, address, size, written] : buffers_) {
    if (access.address - address >= size && address - access.address >= access.size) continue;
    if (access.write) {
      return simulation_.warn(
          "operand changed",
          fmt::format("operand {} is changed while in use by the controller", name));
    }
    if (written) {
      return simulation_.warn("result not done",
                              fmt::format("result {} is read before the controller is done", name));
    }
  }
}

}  // namespace ringvp
