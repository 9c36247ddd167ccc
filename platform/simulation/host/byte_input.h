#pragma once

#include <optional>
#include <string>

namespace ringvp::platform {

// The bytes of a descriptor, one at a time. A negative descriptor has none.
class ByteInput {
 public:
  explicit ByteInput(int descriptor) : descriptor_(descriptor) {}

  // Waits for a byte. Empty at the end of input, and after Ctrl-C.
  std::optional<char> read();
  // Whether `read` would return within that time.
  [[nodiscard]] bool is_ready(int milliseconds) const;

 private:
  int descriptor_;
  std::string bytes_;
  std::size_t taken_ = 0;
};

}  // namespace ringvp::platform
