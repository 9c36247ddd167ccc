#pragma once

#include "models/bus/register_file.h"

namespace ringvp::models {

// The machine timer, which counts simulated time at 10 MHz, and the software interrupt.
class Clint : public RegisterFile {
 public:
  static constexpr std::uint32_t kSize = 0x10000;
  static constexpr Spec kMsip{"msip", 0, 1, 0, 1, 1};
  static constexpr Spec kMtimecmp{"mtimecmp", 0x4000, 2, 0, ~0U, ~0U};
  static constexpr Spec kMtime{"mtime", 0xbff8, 2, 0, ~0U, ~0U};
  static constexpr std::array kRegisters = {kMsip, kMtimecmp, kMtime};

  Clint(const sc_core::sc_module_name& name, const Context& context, std::uint64_t clock_hz,
        InterruptLine software, InterruptLine timer);

  void reset(Cycles at) override;
  [[nodiscard]] std::uint64_t mtime(Cycles at) const;

 private:
  std::uint32_t read(const Spec& spec, unsigned index, const Access& access) override;
  void write(const Spec& spec, unsigned index, std::uint32_t value, Cycles at) override;
  void compare(Cycles at);
  [[nodiscard]] std::uint64_t ticks_since_reset(Cycles at) const;

  std::uint64_t clock_hz_;
  InterruptLine software_;
  InterruptLine timer_;
  Cycles reset_at_ = 0;
  std::uint64_t offset_ = 0;  // what writes to mtime have added
  sc_core::sc_event deadline_;
};

}  // namespace ringvp::models
