#pragma once

#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/simulation/host/byte_input.h"

namespace ringvp::platform {

// The firmware's standard streams, which the UART, semihosting and HTIF share.
class Console {
 public:
  // Has no input, and only remembers the end of its output.
  Console() = default;
  // Uses the program's standard input and error, and `output`. A terminal is always live.
  explicit Console(std::FILE* output, bool live = false);

  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() = default;

  // These hear all that is written.
  std::vector<std::function<void(std::string_view)>> listeners;
  void tell_listeners(std::string_view bytes) const;
  // A script's input is live, since the script decides when the chip's time runs.
  void take_script(Input& script) { input_ = &script; }
  [[nodiscard]] bool has_script() const { return input_ != &standard_input_; }

  void write(std::string_view bytes, bool to_error = false);
  // Throws InputError if the output is closed or full.
  void flush();
  // The last few thousand bytes of both streams, where they are not printed.
  [[nodiscard]] const std::string& remembered() const { return remembered_; }
  // Tells the user something that depends on the host, and so is in no report.
  void hint(std::string_view text);

  // Waits for a byte. Empty at the end of input.
  std::optional<char> read();
  // Whether `read` would return within that time.
  bool has_input(int milliseconds);
  // Whether the chip's time may run on while the host has no input.
  [[nodiscard]] bool is_live() const { return live_ || has_script(); }

 private:
  std::FILE* output_ = nullptr;
  bool live_ = false;
  std::string remembered_;
  ByteInput standard_input_{-1};
  Input* input_ = &standard_input_;
};

}  // namespace ringvp::platform
