#include "models/bus/ram.h"

#include <cstring>

namespace ringvp::models {

Ram::Ram(const sc_core::sc_module_name& name, const Context& context, std::uint64_t size,
         Cycles wait_states)
    : Target(name, context, size), bytes_(size) {
  wait_states_ = wait_states;
}

tlm::tlm_response_status Ram::access(const Access& access) {
  std::uint8_t* place = bytes_.data() + access.offset;
  if (access.write) {
    std::memcpy(place, access.bytes.data(), access.bytes.size());
    if (on_write) on_write(access.offset, access.bytes.size());
  } else {
    std::memcpy(access.bytes.data(), place, access.bytes.size());
  }
  return tlm::TLM_OK_RESPONSE;
}

bool Ram::grant(tlm::tlm_dmi& dmi) {
  dmi.set_dmi_ptr(bytes_.data());
  dmi.allow_read_write();
  dmi.set_read_latency(context_.clock.duration(wait_states_));
  dmi.set_write_latency(context_.clock.duration(wait_states_));
  return true;
}

}  // namespace ringvp::models
