#include "models/peripherals/uart.h"

#include <algorithm>
#include <utility>

namespace ringvp::models {
namespace {

enum UartRegister : unsigned {
  kData,
  kInterruptEnable,
  kIdentityOrFifo,
  kLineControl,
  kModemControl,
  kLineStatus,
  kModemStatus,
  kScratch,
};

enum InterruptEnable : std::uint8_t { kOnReceived = 1, kOnEmpty = 2, kOnError = 4, kOnModem = 8 };
enum InterruptIdentity : std::uint8_t {
  kModemInterrupt = 0,
  kNoInterrupt = 1,
  kEmptyInterrupt = 2,
  kReceivedInterrupt = 4,
  kErrorInterrupt = 6,
  kTimeOutInterrupt = 12,
  kFifosAreOn = 0xc0,
};
enum FifoControl : std::uint8_t { kFifoEnable = 1, kClearReceived = 2, kTriggerLevel = 0xc0 };
enum ModemControl : std::uint8_t { kDtr = 1, kRts = 2, kOut1 = 4, kOut2 = 8, kLoopBack = 0x10 };
enum LineStatus : std::uint8_t {
  kDataReady = 1,
  kOverrun = 2,
  kHoldingEmpty = 0x20,
  kTransmitterIdle = 0x40
};
enum ModemStatus : std::uint8_t { kCts = 0x10, kDsr = 0x20, kRing = 0x40, kCarrier = 0x80 };

constexpr std::size_t kFifoBytes = 16;
constexpr std::array<std::size_t, 4> kTriggerBytes = {1, 4, 8, 14};

// Asking the line for a byte may block the host, so firmware that only prints must not cause it.
// Such firmware reads the status about once for each byte that it sends.
constexpr int kPollsThatShowInterest = 16;
constexpr Cycles kRetryCycles = 100'000;

}  // namespace

Uart::Uart(const sc_core::sc_module_name& name, const Context& context, SerialLine& line,
           InterruptLine interrupt, Rate rate)
    : Target(name, context, kSize), line_(line), interrupt_(std::move(interrupt)), rate_(rate) {
  on_event(arrival_, "receive", [this] { receive(); });
  on_event(emptied_, "report_empty", [this] {
    state_.empty_unreported = true;
    drive_interrupt(context_.clock.now());
  });
}

void Uart::reset(Cycles at) {
  state_ = {};
  arrival_.cancel();
  emptied_.cancel();
  drive_interrupt(at);
}

tlm::tlm_response_status Uart::access(const Access& access) {
  if (access.bytes.size() > (access.debug ? 1 : 4)) return tlm::TLM_BURST_ERROR_RESPONSE;
  if (access.write && access.debug) return tlm::TLM_COMMAND_ERROR_RESPONSE;
  const unsigned index = access.offset % 8;
  wait_states_ = 0;
  if (access.write) {
    write(index, access.bytes[0], access.at);
  } else {
    std::ranges::fill(access.bytes, 0);
    access.bytes[0] = peek(index, access.at);
    if (access.debug) return tlm::TLM_OK_RESPONSE;
    after_read(index, access.at);
  }
  drive_interrupt(access.at);
  return tlm::TLM_OK_RESPONSE;
}

// A byte is a start bit, eight bits and a stop bit.
Cycles Uart::cycles_of(std::uint64_t bytes) const {
  const unsigned __int128 scaled = static_cast<unsigned __int128>(bytes) * 10 * rate_.clock_hz;
  return (scaled + rate_.baud - 1) / rate_.baud;
}

Cycles Uart::sent_at(std::uint64_t all_but) const {
  if (state_.burst_bytes <= all_but) return 0;
  return state_.burst_start + cycles_of(state_.burst_bytes - all_but);
}

bool Uart::divisor_selected(unsigned index) const {
  return index < state_.divisor.size() && (state_.line_control & 0x80) != 0;
}

bool Uart::has_fifo() const { return (state_.fifo_control & kFifoEnable) != 0; }

bool Uart::loops_back() const { return (state_.modem_control & kLoopBack) != 0; }

std::uint8_t Uart::modem_lines() const {
  if (!loops_back()) return kCts | kDsr | kCarrier;
  const auto looped = [this](std::uint8_t output, std::uint8_t input) {
    return (state_.modem_control & output) != 0 ? input : 0;
  };
  return looped(kRts, kCts) | looped(kDtr, kDsr) | looped(kOut1, kRing) | looped(kOut2, kCarrier);
}

// The line waits for each byte to be taken, so a FIFO below its trigger level times out at once.
std::uint8_t Uart::interrupt_identity() const {
  const auto enabled = [this](std::uint8_t cause) {
    return (state_.interrupt_enable & cause) != 0;
  };
  if (state_.overrun && enabled(kOnError)) return kErrorInterrupt;
  if (!state_.received.empty() && enabled(kOnReceived)) {
    const bool triggers = state_.received.size() >= kTriggerBytes[state_.fifo_control >> 6];
    return triggers ? kReceivedInterrupt : kTimeOutInterrupt;
  }
  if (state_.empty_unreported && enabled(kOnEmpty)) return kEmptyInterrupt;
  return state_.modem_changes != 0 && enabled(kOnModem) ? kModemInterrupt : kNoInterrupt;
}

void Uart::drive_interrupt(Cycles at) { interrupt_(at, interrupt_identity() != kNoInterrupt); }

std::uint8_t Uart::peek(unsigned index, Cycles at) const {
  if (divisor_selected(index)) return state_.divisor[index];
  switch (index) {
    case kData:
      return state_.received.empty() ? 0 : state_.received.front();
    case kInterruptEnable:
      return state_.interrupt_enable;
    case kIdentityOrFifo:
      return interrupt_identity() | (has_fifo() ? kFifosAreOn : 0);
    case kLineControl:
      return state_.line_control;
    case kModemControl:
      return state_.modem_control;
    case kLineStatus:
      return (at >= sent_at(1) ? kHoldingEmpty : 0) | (at >= sent_at(0) ? kTransmitterIdle : 0) |
             (state_.received.empty() ? 0 : kDataReady) | (state_.overrun ? kOverrun : 0);
    case kModemStatus:
      return modem_lines() | state_.modem_changes;
    default:
      return state_.scratch;
  }
}

void Uart::after_read(unsigned index, Cycles at) {
  if (divisor_selected(index)) return;
  if (index == kData && !state_.received.empty()) {
    state_.received.pop_front();
    if (std::exchange(state_.starts_with_offered, false)) offered_.reset();
    await_byte(at);
  } else if (index == kIdentityOrFifo && interrupt_identity() == kEmptyInterrupt) {
    state_.empty_unreported = false;
  } else if (index == kLineStatus) {
    state_.overrun = false;
    if (!loops_back() && at >= sent_at(0)) count_poll(at);
  } else if (index == kModemStatus) {
    state_.modem_changes = 0;
  }
}

void Uart::write(unsigned index, std::uint8_t value, Cycles at) {
  if (divisor_selected(index)) {
    state_.divisor[index] = value;
  } else if (index == kData) {
    transmit(value, at);
  } else if (index == kInterruptEnable) {
    if ((value & ~state_.interrupt_enable & kOnEmpty) != 0)
      state_.empty_unreported = at >= sent_at(1);
    state_.interrupt_enable = value & 0x0f;
    if ((value & kOnReceived) != 0 && !std::exchange(state_.listening, true)) await_byte(at);
  } else if (index == kIdentityOrFifo) {
    control_fifo(value, at);
  } else if (index == kLineControl) {
    state_.line_control = value;
  } else if (index == kModemControl) {
    control_modem(value, at);
  } else if (index == kScratch) {
    state_.scratch = value;
  }
}

// The host gets a byte when it is written, so that the end of a run loses none.
void Uart::put_on_line(Cycles at) {
  const Cycles room_at = sent_at(has_fifo() ? kFifoBytes : 1);
  if (at < room_at) {
    context_.listener.misuse(at, "no room",
                             "the UART's transmitter is full: silicon would lose this byte, and "
                             "ringvp holds the CPU until there is room");
    wait_states_ = room_at - at;
  }
  if (at >= sent_at(0)) {
    state_.burst_start = at;
    state_.burst_bytes = 0;
  }
  ++state_.burst_bytes;
  state_.empty_unreported = at >= sent_at(1);
  emptied_.cancel();
  if (!state_.empty_unreported) emptied_.notify(context_.clock.until(sent_at(1)));
}

void Uart::transmit(std::uint8_t byte, Cycles at) {
  state_.empty_unreported = true;
  if (!loops_back()) {
    if (rate_.baud != 0) put_on_line(at);
    state_.unanswered_polls = std::max(state_.unanswered_polls - 2, 0);
    polls_since_the_end_ = 0;
    return line_.transmit(byte);
  }
  if (state_.received.size() < (has_fifo() ? kFifoBytes : 1))
    return state_.received.push_back(byte);
  // A full FIFO loses the new byte, and a single register the old one.
  state_.overrun = true;
  if (has_fifo()) return;
  state_.received = {byte};
  state_.starts_with_offered = false;
}

// The other bits count only together with the enable.
void Uart::control_fifo(std::uint8_t value, Cycles at) {
  if ((value & kFifoEnable) == 0) value = 0;
  const bool switches = ((value ^ state_.fifo_control) & kFifoEnable) != 0;
  state_.fifo_control = value & (kFifoEnable | kTriggerLevel);
  if (switches) state_.empty_unreported = at >= sent_at(1);
  if (!switches && (value & kClearReceived) == 0) return;
  state_.received.clear();
  state_.starts_with_offered = false;
  await_byte(at);
}

// Each line's change has the bit four places below it. That of the ring line shows only its fall.
void Uart::control_modem(std::uint8_t value, Cycles at) {
  const std::uint8_t before = modem_lines();
  const bool looped_back = loops_back();
  state_.modem_control = value & 0x1f;
  state_.modem_changes |= ((before ^ modem_lines()) & ~(modem_lines() & kRing)) >> 4;
  if (looped_back && !loops_back()) await_byte(at);
}

void Uart::count_poll(Cycles at) {
  if (line_ended_) line_.polled_in_vain(++polls_since_the_end_);
  if (state_.listening || ++state_.unanswered_polls < kPollsThatShowInterest) return;
  state_.listening = true;
  await_byte(at);
}

void Uart::await_byte(Cycles at) {
  if (!state_.listening || line_ended_) return;
  arrival_.notify(context_.clock.until(at + (rate_.baud == 0 ? kByteCycles : cycles_of(1))));
}

void Uart::line_changed(Cycles at) {
  if (std::exchange(awaits_line_, false)) await_byte(at);
}

void Uart::receive() {
  if (loops_back() || !state_.received.empty()) return;
  if (!offered_) {
    const int byte = line_.receive();
    line_ended_ = byte == SerialLine::kEnd;
    awaits_line_ = byte == SerialLine::kNotYet;
    if (awaits_line_) arrival_.notify(context_.clock.duration(kRetryCycles));
    if (byte < 0) return;
    offered_ = byte;
  }
  state_.received = {*offered_};
  state_.starts_with_offered = true;
  drive_interrupt(context_.clock.now());
}

}  // namespace ringvp::models
