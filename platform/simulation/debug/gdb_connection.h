#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ringvp::platform {

// The packets of GDB's remote protocol.
class GdbConnection {
 public:
  static constexpr std::size_t kLongestPacket = 0x4000;

  // Owns the socket.
  explicit GdbConnection(int socket) : socket_(socket) {}
  GdbConnection(const GdbConnection&) = delete;
  GdbConnection& operator=(const GdbConnection&) = delete;
  ~GdbConnection() { close(); }

  [[nodiscard]] bool is_open() const { return socket_ >= 0; }
  void close();

  // Waits for a sound packet. Empty when the connection has ended.
  std::optional<std::string> receive();
  void send(std::string_view packet);
  void stop_acknowledging() { acknowledging_ = false; }
  // Whether Ctrl-C has come. Does not wait.
  bool wants_attention();

 private:
  std::optional<char> next_byte(bool wait);
  void write(std::string_view bytes);

  int socket_;
  bool acknowledging_ = true;
  std::string input_;
  std::size_t taken_ = 0;
  std::string last_sent_;
};

inline constexpr const char* kGdbError = "E01";

// Takes a hexadecimal number, and the separator after it.
std::optional<std::uint32_t> take_number(std::string_view& text);

}  // namespace ringvp::platform
