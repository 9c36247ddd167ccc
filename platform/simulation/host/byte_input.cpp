#include "platform/simulation/host/byte_input.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>

#include "platform/base/interruption.h"

namespace ringvp::platform {

std::optional<char> ByteInput::read() {
  if (taken_ == bytes_.size()) {
    if (descriptor_ < 0 || !wait_until_readable(descriptor_)) return std::nullopt;
    bytes_.resize(4096);
    bytes_.resize(std::max<ssize_t>(::read(descriptor_, bytes_.data(), bytes_.size()), 0));
    taken_ = 0;
  }
  if (bytes_.empty()) return std::nullopt;
  return bytes_[taken_++];
}

bool ByteInput::is_ready(int milliseconds) const {
  pollfd input{descriptor_, POLLIN, 0};
  return taken_ < bytes_.size() || descriptor_ < 0 || poll(&input, 1, milliseconds) > 0;
}

}  // namespace ringvp::platform
