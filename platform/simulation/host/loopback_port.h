#pragma once

#include <string_view>

namespace ringvp::platform {

// A TCP port of the loopback interface, for one client.
class LoopbackPort {
 public:
  // Port 0 picks a free one. Says on standard error where it waits for `client`. Throws InputError,
  // which names the command line's `option`.
  LoopbackPort(unsigned port, std::string_view option, std::string_view client);
  LoopbackPort(const LoopbackPort&) = delete;
  LoopbackPort& operator=(const LoopbackPort&) = delete;
  ~LoopbackPort();

  // Waits for the client, and gives its socket to the caller; -1 if interrupted. Only once.
  int accept();

 private:
  int listener_;
};

// False if the client has gone, or after Ctrl-C.
bool send_all(int socket, std::string_view bytes);

}  // namespace ringvp::platform
