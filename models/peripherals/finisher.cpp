#include "models/peripherals/finisher.h"

#include <algorithm>
#include <cstring>

namespace ringvp::models {

Finisher::Finisher(const sc_core::sc_module_name& name, const Context& context,
                   std::function<void(std::uint32_t)> finish)
    : Target(name, context, kSize), finish_(std::move(finish)) {}

tlm::tlm_response_status Finisher::access(const Access& access) {
  if (access.bytes.size() > 4) return tlm::TLM_BURST_ERROR_RESPONSE;
  if (access.write && access.debug) return tlm::TLM_COMMAND_ERROR_RESPONSE;
  if (!access.write) std::ranges::fill(access.bytes, 0);
  if (!access.write) return tlm::TLM_OK_RESPONSE;
  std::uint32_t value = 0;
  std::memcpy(&value, access.bytes.data(), access.bytes.size());
  if (access.offset == 0 && (value & 0xffff) == 0x5555) {
    finish_(0);
  } else if (access.offset == 0 && (value & 0xffff) == 0x3333) {
    finish_(std::max(value >> 16, 1U));
  } else {
    context_.listener.misuse(access.at, "ignored write",
                             "write to the finisher is ignored: it takes 0x5555 or 0x3333");
  }
  return tlm::TLM_OK_RESPONSE;
}

}  // namespace ringvp::models
