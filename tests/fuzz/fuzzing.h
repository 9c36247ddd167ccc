#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace ringvp::platform {

// What the fuzzer chose. Past its end come zeros.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  std::string_view take(std::size_t count = std::string_view::npos) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::uint8_t byte() { return empty() ? 0 : take(1)[0]; }
  std::uint32_t word() {
    std::uint32_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) value |= std::uint32_t{byte()} << shift;
    return value;
  }
  template <typename List>
  auto& one_of(List& list) {
    return list[byte() % list.size()];
  }

 private:
  std::string_view rest_;
};

// Each fuzzer defines this.
void fuzz(Choices choices);

// Ends the process as a crash does, so that the input is kept.
void require(bool holds, const char* promise);

// A folder of this process's own, which goes when it ends.
const std::string& scratch_folder();
// Returns the file's path.
std::string scratch_file(const std::string& name, std::string_view bytes);

}  // namespace ringvp::platform
