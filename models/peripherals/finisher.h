#pragma once

#include <functional>

#include "models/bus/target.h"

namespace ringvp::models {

// Ends the run: 0x5555 passes, and (code << 16) | 0x3333 fails.
class Finisher : public Target {
 public:
  static constexpr std::uint32_t kSize = 0x1000;

  Finisher(const sc_core::sc_module_name& name, const Context& context,
           std::function<void(std::uint32_t code)> finish);

 private:
  tlm::tlm_response_status access(const Access& access) override;

  std::function<void(std::uint32_t)> finish_;
};

}  // namespace ringvp::models
