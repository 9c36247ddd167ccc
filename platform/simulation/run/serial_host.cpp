#include "platform/simulation/run/serial_host.h"

#include "models/cpu/core.h"
#include "platform/base/interruption.h"

namespace ringvp::platform {
namespace {

int byte_or_end(std::optional<char> byte) {
  return byte ? static_cast<std::uint8_t>(*byte) : models::SerialLine::kEnd;
}

}  // namespace

SerialHost::SerialHost(Simulation& simulation, const Workload& workload, Console& console)
    : simulation_(simulation), console_(console) {
  if (workload.uart_port) port_.emplace(*workload.uart_port);
}

void SerialHost::flush() {
  if (port_) port_->flush();
}

void SerialHost::transmit(std::uint8_t byte) {
  const char character = static_cast<char>(byte);
  if (!port_) return console_.write({&character, 1});
  port_->write(character);
  console_.tell_listeners({&character, 1});
}

int SerialHost::receive() {
  constexpr int kSilenceMs = 2000;
  // A sleeping chip waits a little, so that the host does not spin.
  const int wait_ms = simulation_.core().state() == models::Core::State::asleep ? 1 : 0;
  if (port_) return port_->has_input(wait_ms) ? byte_or_end(port_->read()) : kNotYet;
  if (console_.is_live() && !console_.has_input(wait_ms)) return kNotYet;
  if (!explained_the_wait_ && !console_.has_input(kSilenceMs) && !interrupted()) {
    explained_the_wait_ = true;
    console_.hint(
        "the UART waits for standard input, and the chip stands still until a byte or the end "
        "comes. If that input waits for a prompt, use `ringvp run --live-input`; if there is none, "
        "add </dev/null");
  }
  return byte_or_end(console_.read());
}

// Firmware that works between its polls takes longer, or has other values in its registers.
bool SerialHost::only_polls() {
  constexpr Cycles kLongestTurn = 100;
  constexpr unsigned kTurnsThatShowAWait = 1000;
  DebugInfo::Registers registers;
  for (unsigned i = 0; i < registers.size(); ++i) registers[i] = simulation_.core().x(i);
  const bool is_the_same = std::exchange(registers_at_poll_, registers) == registers;
  const Cycles turn = simulation_.now() - std::exchange(polled_at_, simulation_.now());
  idle_turns_ = is_the_same && turn <= kLongestTurn ? idle_turns_ + 1 : 0;
  return idle_turns_ >= kTurnsThatShowAWait;
}

// A script ends its input when it is done, so firmware that only waits for more is done too.
void SerialHost::polled_in_vain(std::uint64_t times) {
  constexpr std::uint64_t kPollsThatShowAHang = 1 << 22;
  if (times == 1) idle_turns_ = 0;
  if (console_.has_script() && only_polls()) simulation_.stop({Exit::Reason::until});
  if (times == kPollsThatShowAHang && !std::exchange(explained_the_hang_, true))
    console_.hint("the firmware keeps polling the UART, whose input has ended");
}

}  // namespace ringvp::platform
