#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "models/block/datapath.h"
#include "models/block/descriptor.h"
#include "models/bus/register_file.h"

namespace ringvp::models {

class Accelerator;
class PolyRam;
class Router;
class Schedule;

// What a block is given when it is built.
struct BlockContext {
  const BlockDescriptor& descriptor;
  const Parameters& parameters;
  const Context& chip;
  Schedule& schedule;
  PolyRam& polyram;
  Router& router;
};

using Blocks = std::span<const std::unique_ptr<Accelerator>>;

// Gives null if no block has that name.
Accelerator* find_block(Blocks blocks, std::string_view name);

// Builds a `Shell` under its descriptor's name.
template <typename Shell, typename... Options>
std::unique_ptr<Accelerator> make_block(const BlockContext& context, Options&&... options) {
  return std::make_unique<Shell>(context.descriptor.device.name.c_str(), context,
                                 std::forward<Options>(options)...);
}

// A piece of a block's hardware. Its kind says how it is priced, and who pays.
struct BlockPart {
  enum class Kind { datapath, control_logic, bus_wires, main_ram_port, flash_port };

  Kind kind;
  traces::Probe* probe;
  const Declaration* declaration = nullptr;  // of a datapath
};

// The registers that all blocks have: command, status, error bits and the interrupt.
class Accelerator : public RegisterFile {
 public:
  InterruptLine interrupt = [](Cycles /*at*/, bool /*level*/) {};

  [[nodiscard]] const regs::Device& device() const { return device_; }
  [[nodiscard]] const std::string& component() const { return component_; }
  [[nodiscard]] PowerDomain power_domain() const { return power_domain_; }
  [[nodiscard]] virtual std::vector<BlockPart> parts() = 0;
  // This is called once, when all of the chip's blocks have been built.
  virtual void connect(Blocks /*blocks*/) {}
  // Whether the running process is the block's own, so that what happens now is its doing.
  [[nodiscard]] virtual bool acting() const { return false; }

  [[nodiscard]] bool busy() const { return !operation_.empty(); }
  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] virtual bool interrupts() const { return done_ && interrupt_enabled_; }
  [[nodiscard]] virtual bool has_interrupt_wire() const { return true; }
  [[nodiscard]] std::uint32_t errors() const { return errors_; }
  // What is running, and since when.
  [[nodiscard]] std::string_view operation() const { return operation_; }
  [[nodiscard]] Cycles started() const { return started_; }
  // This is for a thread process.
  void wait_until_idle() const;
  void reset(Cycles at) override;

 protected:
  static constexpr std::uint32_t kBadCommand = regs::accelerator::error_command;
  static constexpr std::uint32_t kBadOperand = regs::accelerator::error_operand;

  Accelerator(const sc_core::sc_module_name& name, const BlockContext& context);

  // This is called only while the block is idle, and must end in `begin` or `refuse`.
  virtual void start(std::uint32_t command, Cycles at) = 0;
  // Ends an operation that is due by then.
  virtual void settle(Cycles /*at*/) {}

  // A register takes data, or else it steers the block, and a secret there is a leak.
  [[nodiscard]] virtual bool takes_data(const Spec& spec) const {
    return spec.offset > regs::accelerator::interrupt_enable.offset;
  }
  [[nodiscard]] SecretMap& secrets() const { return *context_.secrets; }
  // These are of all its words, unless so many bytes are named.
  [[nodiscard]] Secrecy secrecy_of(const Spec& spec, std::optional<unsigned> bytes = {}) const {
    return secrets().any_of(device_.base + spec.offset, bytes.value_or(4 * spec.count));
  }
  void set_secrecy(const Spec& spec, Secrecy secrecy) const {
    secrets().fill(device_.base + spec.offset, 4 * spec.count, secrecy);
  }

  void begin(std::string_view operation, Cycles at);
  void finish(Cycles at, std::uint32_t error = 0);
  void refuse(std::uint32_t error, Cycles at, const std::string& reason);
  void refuse_unknown(std::uint32_t command, Cycles at);
  void refuse_while_busy(Cycles at);

  std::uint32_t read(const Spec& spec, unsigned index, const Access& access) override;
  void write(const Spec& spec, unsigned index, std::uint32_t value, Cycles at) override;
  tlm::tlm_response_status access(const Access& access) override;

 private:
  void check_steering(std::uint32_t offset);
  void drive_interrupt(Cycles at) { interrupt(at, interrupts()); }

  regs::Device device_;
  std::string component_;
  PowerDomain power_domain_;
  std::string_view operation_;
  Cycles started_ = 0;
  bool done_ = false;
  bool interrupt_enabled_ = false;
  std::uint32_t errors_ = 0;
  sc_core::sc_event idle_;
};

}  // namespace ringvp::models
