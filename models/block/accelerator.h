#pragma once

#include <string>
#include <string_view>

#include "models/bus/register_file.h"

namespace ringvp {

// The registers that all blocks have: command, status, error bits and the interrupt.
class Accelerator : public RegisterFile {
 public:
  InterruptLine interrupt = [](Cycles /*at*/, bool /*level*/) {};

  [[nodiscard]] Component component() const { return component_; }
  [[nodiscard]] bool busy() const { return !operation_.empty(); }
  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] bool interrupt_enabled() const { return interrupt_enabled_; }
  [[nodiscard]] std::uint32_t errors() const { return errors_; }
  // What is running, and since when.
  [[nodiscard]] std::string_view operation() const { return operation_; }
  [[nodiscard]] Cycles started() const { return started_; }
  // From a thread.
  void wait_until_idle() const;
  void reset(Cycles at) override;

 protected:
  // The shared registers are the same in every block's description.
  static constexpr std::uint32_t kBadCommand = regs::controller::error_command;
  static constexpr std::uint32_t kBadOperand = regs::controller::error_operand;

  Accelerator(const sc_core::sc_module_name& name, const Context& context, Component component,
              std::span<const Spec> specs);

  // The block is idle. Ends in `begin` or `refuse`.
  virtual void start(std::uint32_t command, Cycles at) = 0;
  // Ends an operation that is due by then.
  virtual void settle(Cycles /*at*/) {}

  void begin(std::string_view operation, Cycles at);
  void finish(Cycles at, std::uint32_t error = 0);
  void refuse(std::uint32_t error, Cycles at, const std::string& reason);
  void refuse_unknown(std::uint32_t command, Cycles at);
  void refuse_while_busy(Cycles at);

  std::uint32_t read(const Spec& spec, unsigned index, const Access& access) override;
  void write(const Spec& spec, unsigned index, std::uint32_t value, Cycles at) override;
  tlm::tlm_response_status access(const Access& access) override;

 private:
  void drive_interrupt(Cycles at) { interrupt(at, done_ && interrupt_enabled_); }

  Component component_;
  std::string_view operation_;
  Cycles started_ = 0;
  bool done_ = false;
  bool interrupt_enabled_ = false;
  std::uint32_t errors_ = 0;
  sc_core::sc_event idle_;
};

}  // namespace ringvp
