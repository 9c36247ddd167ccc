#pragma once

#include <array>
#include <deque>
#include <optional>

#include "models/bus/target.h"

namespace ringvp::models {

// What is at the other end of the UART's line.
class SerialLine {
 public:
  static constexpr int kEnd = -1;
  static constexpr int kNotYet = -2;

  virtual ~SerialLine() = default;
  virtual void transmit(std::uint8_t byte) = 0;
  virtual int receive() = 0;  // a byte, or one of the above
  // Firmware has long done nothing but look for a byte after the end.
  virtual void polled_in_vain() {}
};

// A 16550 that sends at once. Its line has flow control: a byte arrives a fixed time after the last
// was taken, and none is lost.
class Uart : public Target {
 public:
  static constexpr std::uint32_t kSize = 0x100;
  static constexpr Cycles kByteCycles = 100;

  Uart(const sc_core::sc_module_name& name, const Context& context, SerialLine& line,
       InterruptLine interrupt);

  void reset(Cycles at) override;

 private:
  // All that a reset clears.
  struct State {
    std::array<std::uint8_t, 2> divisor{};
    std::uint8_t interrupt_enable = 0;
    std::uint8_t fifo_control = 0;
    std::uint8_t line_control = 0;
    std::uint8_t modem_control = 0;
    std::uint8_t modem_changes = 0;
    std::uint8_t scratch = 0;
    std::deque<std::uint8_t> received;
    bool starts_with_offered = false;  // The first of `received` is the line's, not a looped one.
    bool overrun = false;
    bool empty_unreported = false;
    bool listening = false;
    int unanswered_polls = 0;
  };

  tlm::tlm_response_status access(const Access& access) override;
  [[nodiscard]] std::uint8_t peek(unsigned index) const;
  void after_read(unsigned index, Cycles at);
  void write(unsigned index, std::uint8_t value, Cycles at);
  void transmit(std::uint8_t byte);
  void control_fifo(std::uint8_t value, Cycles at);
  void control_modem(std::uint8_t value, Cycles at);
  void count_poll(Cycles at);
  void await_byte(Cycles at);
  void receive();
  void drive_interrupt(Cycles at);

  [[nodiscard]] bool divisor_selected(unsigned index) const;
  [[nodiscard]] bool has_fifo() const;
  [[nodiscard]] bool loops_back() const;
  [[nodiscard]] std::uint8_t modem_lines() const;
  [[nodiscard]] std::uint8_t interrupt_identity() const;

  SerialLine& line_;
  InterruptLine interrupt_;
  State state_;
  std::optional<std::uint8_t> offered_;  // The line keeps a byte until firmware has read it.
  bool line_ended_ = false;
  std::uint64_t polls_since_the_end_ = 0;
  sc_core::sc_event arrival_;
};

}  // namespace ringvp::models
