#include "models/bus/target.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringvp::models {

Target::Target(const sc_core::sc_module_name& name, const Context& context, std::uint64_t size)
    : sc_module(name), context_(context), size_(size) {
  socket.bind(static_cast<tlm::tlm_fw_transport_if<>&>(*this));
}

void Target::on_event(const sc_core::sc_event& event, const char* name,
                      const std::function<void()>& action, bool at_start) {
  sc_core::sc_spawn_options method;
  method.spawn_method();
  method.set_sensitivity(&event);
  if (!at_start) method.dont_initialize();
  sc_core::sc_spawn(action, name, &method);
}

tlm::tlm_response_status Target::serve(tlm::tlm_generic_payload& payload, Cycles at) {
  const std::uint64_t offset = payload.get_address();
  const unsigned length = payload.get_data_length();
  if (offset >= size_ || length > size_ - offset) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
  if (payload.get_byte_enable_ptr() != nullptr) return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
  // Many initiators leave the width at 0, by which they mean no streaming.
  const unsigned width = payload.get_streaming_width();
  if (length == 0 || (width != 0 && width < length)) return tlm::TLM_BURST_ERROR_RESPONSE;
  if (payload.get_command() == tlm::TLM_IGNORE_COMMAND) return tlm::TLM_OK_RESPONSE;
  const Access request{static_cast<std::uint32_t>(offset),
                       {payload.get_data_ptr(), length},
                       payload.is_write(),
                       false,
                       at};
  return at >= awake_at_ ? access(request) : access_while_off(request);
}

void Target::switch_off(Cycles at) {
  awake_at_ = kNever;
  reset(at);
}

// The cells that isolate the domain answer with zeros.
tlm::tlm_response_status Target::access_while_off(const Access& access) {
  if (!access.write) std::ranges::fill(access.bytes, 0);
  warn_of_use_while_off(access.at, access.write ? "the write is ignored" : "the read gives 0");
  return tlm::TLM_OK_RESPONSE;
}

void Target::warn_of_use_while_off(Cycles at, std::string_view outcome) const {
  const char* state = awake_at_ == kNever ? "switched off" : "still waking";
  context_.listener.misuse(at, "switched off",
                           fmt::format("the {} is {}, so {}", basename(), state, outcome));
}

void Target::warn_of_loss(Cycles at, const std::string& what) const {
  context_.listener.misuse(at, "lost", what + " was lost when the accelerators were switched off");
}

void Target::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  payload.set_response_status(serve(payload, context_.clock.arrive(delay)));
  if (wait_states_ != 0) delay += context_.clock.duration(wait_states_);
}

// Completes at once, which the base protocol allows. It must not wait.
tlm::tlm_sync_enum Target::nb_transport_fw(tlm::tlm_generic_payload& payload,
                                           tlm::tlm_phase& /*phase*/, sc_core::sc_time& delay) {
  payload.set_response_status(serve(payload, context_.clock.now()));
  delay += context_.clock.duration(wait_states_);
  return tlm::TLM_COMPLETED;
}

bool Target::get_direct_mem_ptr(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& dmi) {
  dmi.set_start_address(0);
  dmi.set_end_address(size_ - 1);
  return grant(dmi);
}

unsigned Target::transport_dbg(tlm::tlm_generic_payload& payload) {
  const std::uint64_t offset = payload.get_address();
  if (offset >= size_ || payload.get_command() == tlm::TLM_IGNORE_COMMAND) return 0;
  const auto length = std::min<std::uint64_t>(payload.get_data_length(), size_ - offset);
  const Access request{static_cast<std::uint32_t>(offset),
                       {payload.get_data_ptr(), length},
                       payload.is_write(),
                       true,
                       context_.debug_time ? context_.debug_time() : context_.clock.now()};
  return length != 0 && access(request) == tlm::TLM_OK_RESPONSE ? length : 0;
}

}  // namespace ringvp::models
