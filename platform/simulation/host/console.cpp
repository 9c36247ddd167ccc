#include "platform/simulation/host/console.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "platform/base/input_error.h"
#include "platform/base/interruption.h"

namespace ringvp::platform {

Console::Console(std::FILE* output, bool live)
    : output_(output), live_(live || isatty(STDIN_FILENO) != 0), standard_input_(STDIN_FILENO) {}

void Console::tell_listeners(std::string_view bytes) const {
  for (const auto& listener : listeners) listener(bytes);
}

void Console::write(std::string_view bytes, bool to_error) {
  constexpr std::size_t kRemembered = 4096;
  tell_listeners(bytes);
  if (output_ == nullptr) {
    remembered_ += bytes.substr(bytes.size() - std::min(bytes.size(), kRemembered));
    if (remembered_.size() > 2 * kRemembered)
      remembered_.erase(0, remembered_.size() - kRemembered);
    return;
  }
  if (interrupted()) return;  // a full pipe would block again
  if (to_error) std::fflush(output_);
  std::fwrite(bytes.data(), 1, bytes.size(), to_error ? stderr : output_);
}

void Console::flush() {
  if (output_ == nullptr) return;
  errno = 0;
  if (std::fflush(output_) == 0 && std::ferror(output_) == 0) return;
  if (interrupted()) return std::clearerr(output_);
  throw InputError("cannot write the firmware's output: {}",
                   errno != 0 ? std::strerror(errno) : "the pipe is closed or the disk full");
}

void Console::hint(std::string_view text) {
  if (output_ == nullptr) return;
  std::fflush(output_);
  std::fputs(fmt::format("ringvp: {}\n", text).c_str(), stderr);
}

std::optional<char> Console::read() {
  if (!input_->is_ready(0)) std::fflush(output_);
  return input_->read();
}

// Whoever is to type must first see what was printed.
bool Console::has_input(int milliseconds) {
  if (input_->is_ready(0)) return true;
  std::fflush(output_);
  return milliseconds != 0 && input_->is_ready(milliseconds);
}

}  // namespace ringvp::platform
