#pragma once

#include <functional>

#include "models/bus/target.h"
#include "models/bus/zeroed_pages.h"

namespace ringvp::models {

class Ram : public Target {
 public:
  Ram(const sc_core::sc_module_name& name, const Context& context, std::uint64_t size,
      Cycles wait_states);

  // Told of writes through the socket, for those who cache what they read by DMI.
  std::function<void(std::uint32_t offset, std::size_t size)> on_write;
  // For the host, which needs no socket. Whoever writes here tells those who cache.
  [[nodiscard]] std::uint8_t* data() { return bytes_.data(); }

 private:
  tlm::tlm_response_status access(const Access& access) override;
  bool grant(tlm::tlm_dmi& dmi) override;

  ZeroedPages bytes_;
};

}  // namespace ringvp::models
