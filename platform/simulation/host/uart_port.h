#pragma once

#include <optional>
#include <string>

#include "platform/simulation/host/byte_input.h"
#include "platform/simulation/host/loopback_port.h"

namespace ringvp::platform {

// The far end of the UART's line, as a loopback port. Its first use waits for the client, so that
// no output is lost. Once the client has gone, input has ended and output goes nowhere.
class UartPort {
 public:
  explicit UartPort(unsigned port) : port_(port, "--uart", "the UART's client") {}
  UartPort(const UartPort&) = delete;
  UartPort& operator=(const UartPort&) = delete;
  ~UartPort();

  void write(char byte) { unsent_ += byte; }
  void flush();
  // These behave as Console's do.
  std::optional<char> read();
  bool has_input(int milliseconds);

 private:
  ByteInput& connected();

  LoopbackPort port_;
  int socket_ = -1;
  std::optional<ByteInput> input_;
  std::string unsent_;
};

}  // namespace ringvp::platform
