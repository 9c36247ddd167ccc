#include "platform/simulation/debug/gdb_connection.h"

#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <numeric>
#include <utility>

#include "platform/base/interruption.h"
#include "platform/base/strings.h"
#include "platform/simulation/host/loopback_port.h"

namespace ringvp::platform {
namespace {

std::string checksum_of(std::string_view packet) {
  return to_hex(std::string{static_cast<char>(std::accumulate(packet.begin(), packet.end(), 0))});
}

}  // namespace

void GdbConnection::close() {
  if (is_open()) ::close(std::exchange(socket_, -1));
}

std::optional<char> GdbConnection::next_byte(bool wait) {
  if (taken_ == input_.size() && is_open() && wait && !wait_until_readable(socket_)) close();
  if (taken_ == input_.size() && is_open()) {
    input_.resize(kLongestPacket);
    const ssize_t count = recv(socket_, input_.data(), input_.size(), wait ? 0 : MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EAGAIN)) close();
    input_.resize(std::max<ssize_t>(count, 0));
    taken_ = 0;
  }
  if (taken_ == input_.size()) return std::nullopt;
  return input_[taken_++];
}

std::optional<std::string> GdbConnection::receive() {
  while (std::optional<char> byte = next_byte(true)) {
    if (byte == '-' && acknowledging_) write(last_sent_);
    if (byte != '$') continue;
    std::string packet;
    while ((byte = next_byte(true)) && byte != '#') {
      if (byte == '$') packet.clear();
      if (byte != '$' && packet.size() <= kLongestPacket) packet += *byte;
    }
    const std::string checksum{next_byte(true).value_or(0), next_byte(true).value_or(0)};
    const bool sound =
        packet.size() <= kLongestPacket && from_hex(checksum) == from_hex(checksum_of(packet));
    if (acknowledging_) write(sound ? "+" : "-");
    if (sound) return packet;
  }
  return std::nullopt;
}

void GdbConnection::send(std::string_view packet) {
  last_sent_ = fmt::format("${}#{}", packet, checksum_of(packet));
  write(last_sent_);
}

void GdbConnection::write(std::string_view bytes) {
  if (is_open() && !send_all(socket_, bytes)) close();
}

bool GdbConnection::wants_attention() {
  for (std::size_t skipped = 0; skipped < kLongestPacket; ++skipped) {
    const std::optional<char> byte = next_byte(false);
    if (!byte || byte == '\x03') return byte.has_value();
  }
  return false;
}

std::optional<std::uint32_t> take_number(std::string_view& text) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, 16);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(std::min<std::size_t>(end - text.begin() + 1, text.size()));
  return number;
}

}  // namespace ringvp::platform
