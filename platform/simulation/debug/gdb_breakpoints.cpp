#include "platform/simulation/debug/gdb_breakpoints.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringvp::platform {

bool GdbBreakpoints::insert(Type type, std::uint32_t address, std::uint32_t length) {
  constexpr std::size_t kMostPoints = 1024;
  if (points_.size() == kMostPoints) return false;
  points_.insert(point(type, address, length));
  return true;
}

void GdbBreakpoints::erase(Type type, std::uint32_t address, std::uint32_t length) {
  points_.erase(point(type, address, length));
}

bool GdbBreakpoints::stops_at(std::uint32_t pc) const {
  return points_.contains({Type::software, pc, 0}) || points_.contains({Type::hardware, pc, 0});
}

std::optional<std::string> GdbBreakpoints::hit_by(const models::MemoryAccess& access) const {
  for (const auto& [type, address, length] : points_) {
    if (type != Type::access && type != (access.write ? Type::write : Type::read)) continue;
    if (access.address - address >= length && address - access.address >= access.size) continue;
    const char* prefix = type == Type::write ? "" : type == Type::read ? "r" : "a";
    return fmt::format("T05{}watch:{:x};", prefix, std::max(address, access.address));
  }
  return std::nullopt;
}

models::AddressRange GdbBreakpoints::watched() const {
  models::AddressCover cover;
  for (const auto& [type, address, length] : points_) {
    if (type >= Type::write) cover.add({address, length});
  }
  return cover.range();
}

}  // namespace ringvp::platform
