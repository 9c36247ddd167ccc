#pragma once

#include <algorithm>
#include <cstdint>

namespace ringvp::models {

struct AddressRange {
  std::uint32_t first = 0;
  std::uint32_t size = 0;

  [[nodiscard]] bool contains(std::uint32_t address) const { return address - first < size; }
};

// The one range that covers all those added.
class AddressCover {
 public:
  void add(AddressRange range) {
    first_ = std::min(first_, range.first);
    end_ = std::max(end_, std::uint64_t{range.first} + range.size);
  }
  [[nodiscard]] AddressRange range() const {
    if (end_ <= first_) return {};
    return {first_, static_cast<std::uint32_t>(std::min<std::uint64_t>(end_ - first_, ~0U))};
  }

 private:
  std::uint32_t first_ = ~0U;
  std::uint64_t end_ = 0;
};

}  // namespace ringvp::models
