#include "platform/simulation/host/uart_port.h"

#include <sys/socket.h>
#include <unistd.h>

#include <utility>

namespace ringvp::platform {

// Closing with input unread would reset the connection, and the client could lose the last output.
UartPort::~UartPort() {
  if (socket_ < 0) return;
  constexpr std::size_t kMostDiscarded = 64 << 20;
  shutdown(socket_, SHUT_WR);
  recv(socket_, nullptr, kMostDiscarded, MSG_DONTWAIT | MSG_TRUNC);
  close(socket_);
}

ByteInput& UartPort::connected() {
  if (!input_) input_.emplace(socket_ = port_.accept());
  return *input_;
}

void UartPort::flush() {
  if (unsent_.empty()) return;
  connected();
  send_all(socket_, std::exchange(unsent_, ""));
}

std::optional<char> UartPort::read() { return connected().read(); }

bool UartPort::has_input(int milliseconds) {
  flush();
  return connected().is_ready(milliseconds);
}

}  // namespace ringvp::platform
