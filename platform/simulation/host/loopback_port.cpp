#include "platform/simulation/host/loopback_port.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <utility>

#include "platform/base/input_error.h"
#include "platform/base/interruption.h"

namespace ringvp::platform {
namespace {

void turn_on(int socket, int level, int option) {
  const int yes = 1;
  setsockopt(socket, level, option, &yes, sizeof yes);
}

}  // namespace

LoopbackPort::LoopbackPort(unsigned port, std::string_view option, std::string_view client)
    : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  turn_on(listener_, SOL_SOCKET, SO_REUSEADDR);
  sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_, generic, size) != 0 || listen(listener_, 1) != 0 ||
      getsockname(listener_, generic, &size) != 0) {
    throw InputError("{} {}: {}; port 0 picks a free one", option, port, std::strerror(errno));
  }
  fmt::print(stderr, "ringvp: waiting for {} on 127.0.0.1:{}\n", client, ntohs(address.sin_port));
  std::fflush(stderr);
}

LoopbackPort::~LoopbackPort() {
  if (listener_ >= 0) close(listener_);
}

int LoopbackPort::accept() {
  const int connection =
      wait_until_readable(listener_) ? accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC) : -1;
  close(std::exchange(listener_, -1));
  turn_on(connection, IPPROTO_TCP, TCP_NODELAY);
  return connection;
}

bool send_all(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    // After Ctrl-C, a client that does not read must not hold the run up again.
    const int flags = MSG_NOSIGNAL | (interrupted() ? MSG_DONTWAIT : 0);
    const ssize_t count = send(socket, bytes.data(), bytes.size(), flags);
    if (count <= 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

}  // namespace ringvp::platform
