#pragma once

#include <optional>
#include <string>

namespace ringvp::platform {

// Bytes that come one at a time.
class Input {
 public:
  virtual ~Input() = default;
  // Waits for a byte. Empty at the end of input, and after Ctrl-C.
  virtual std::optional<char> read() = 0;
  // Whether `read` would return within that time.
  [[nodiscard]] virtual bool is_ready(int milliseconds) const = 0;
};

// The bytes of a descriptor. A negative descriptor has none.
class ByteInput final : public Input {
 public:
  explicit ByteInput(int descriptor) : descriptor_(descriptor) {}

  std::optional<char> read() override;
  [[nodiscard]] bool is_ready(int milliseconds) const override;

 private:
  int descriptor_;
  std::string bytes_;
  std::size_t taken_ = 0;
};

}  // namespace ringvp::platform
