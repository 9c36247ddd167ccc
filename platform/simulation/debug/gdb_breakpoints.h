#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "models/cpu/address_range.h"
#include "models/cpu/environment.h"

namespace ringvp::platform {

// GDB's breakpoints and watchpoints. None is written to memory.
class GdbBreakpoints {
 public:
  enum class Type : std::uint32_t { software, hardware, write, read, access };  // as in packets

  // False if there are too many.
  bool insert(Type type, std::uint32_t address, std::uint32_t length);
  void erase(Type type, std::uint32_t address, std::uint32_t length);

  [[nodiscard]] bool stops_at(std::uint32_t pc) const;
  // The reply that reports a watchpoint which this access touches.
  [[nodiscard]] std::optional<std::string> hit_by(const models::MemoryAccess& access) const;
  // Covers every watchpoint.
  [[nodiscard]] models::AddressRange watched() const;

 private:
  using Point = std::tuple<Type, std::uint32_t, std::uint32_t>;
  static Point point(Type type, std::uint32_t address, std::uint32_t length) {
    return {type, address, type < Type::write ? 0 : length};
  }

  std::set<Point> points_;
};

}  // namespace ringvp::platform
