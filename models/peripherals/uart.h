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
  // Firmware has looked for a byte after the end so often, and has sent none meanwhile.
  virtual void polled_in_vain(std::uint64_t /*times*/) {}
};

// A 16550, whose divisor has no effect. Its line has flow control: a byte arrives a byte's time
// after the last was taken, and none is lost.
class Uart : public Target {
 public:
  static constexpr std::uint32_t kSize = 0x100;
  static constexpr Cycles kByteCycles = 100;  // for receiving, if the line has no rate

  struct Rate {
    std::uint64_t baud = 0;  // With 0, bytes are sent at once.
    std::uint64_t clock_hz = 0;
  };

  Uart(const sc_core::sc_module_name& name, const Context& context, SerialLine& line,
       InterruptLine interrupt, Rate rate);

  void reset(Cycles at) override;
  // The line has a byte now, or has ended. This spares a wait if it had none when last asked.
  void line_changed(Cycles at);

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
    // So many bytes have followed each other on the line since then, or wait to.
    Cycles burst_start = 0;
    std::uint64_t burst_bytes = 0;
  };

  tlm::tlm_response_status access(const Access& access) override;
  [[nodiscard]] std::uint8_t peek(unsigned index, Cycles at) const;
  void after_read(unsigned index, Cycles at);
  void write(unsigned index, std::uint8_t value, Cycles at);
  void transmit(std::uint8_t byte, Cycles at);
  void put_on_line(Cycles at);
  void control_fifo(std::uint8_t value, Cycles at);
  void control_modem(std::uint8_t value, Cycles at);
  void count_poll(Cycles at);
  void await_byte(Cycles at);
  void receive();
  void drive_interrupt(Cycles at);

  [[nodiscard]] Cycles cycles_of(std::uint64_t bytes) const;
  // When all but so many bytes will have left.
  [[nodiscard]] Cycles sent_at(std::uint64_t all_but) const;
  [[nodiscard]] bool divisor_selected(unsigned index) const;
  [[nodiscard]] bool has_fifo() const;
  [[nodiscard]] bool loops_back() const;
  [[nodiscard]] std::uint8_t modem_lines() const;
  [[nodiscard]] std::uint8_t interrupt_identity() const;

  SerialLine& line_;
  InterruptLine interrupt_;
  Rate rate_;
  State state_;
  std::optional<std::uint8_t> offered_;  // The line keeps a byte until firmware has read it.
  bool line_ended_ = false;
  bool awaits_line_ = false;
  std::uint64_t polls_since_the_end_ = 0;
  sc_core::sc_event arrival_;
  sc_core::sc_event emptied_;
};

}  // namespace ringvp::models
