#pragma once

#include <bitset>

#include "models/bus/register_file.h"

namespace ringvp::models {

// A platform-level interrupt controller with level-triggered sources and one context.
class Plic : public RegisterFile {
 public:
  static constexpr std::uint32_t kSize = 0x600000;
  static constexpr unsigned kSources = 96;
  static constexpr Spec kPriority{"priority", 0, kSources, 0, 7, 7};
  static constexpr Spec kPending{"pending", 0x1000, kSources / 32, 0, ~0U, 0};
  static constexpr Spec kEnable{"enable", 0x2000, kSources / 32, 0, ~0U, ~0U};
  static constexpr Spec kThreshold{"threshold", 0x200000, 1, 0, 7, 7};
  static constexpr Spec kClaim{"claim", 0x200004, 1, 0, ~0U, ~0U};
  static constexpr std::array kRegisters = {kPriority, kPending, kEnable, kThreshold, kClaim};

  Plic(const sc_core::sc_module_name& name, const Context& context, InterruptLine external);

  void reset(Cycles at) override;
  void set_level(unsigned source, Cycles at, bool level);
  // Why a source that is high does not interrupt the CPU; null if it does.
  [[nodiscard]] const char* obstacle(unsigned source);

 private:
  std::uint32_t read(const Spec& spec, unsigned index, const Access& access) override;
  void write(const Spec& spec, unsigned index, std::uint32_t value, Cycles at) override;
  bool enabled(unsigned source);
  unsigned most_urgent(std::uint32_t threshold);
  void update(Cycles at);

  InterruptLine external_;
  std::bitset<kSources> levels_;
  std::bitset<kSources> pending_;
  std::bitset<kSources> claimed_;
};

}  // namespace ringvp::models
