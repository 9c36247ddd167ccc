#include "models/bus/router.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace ringvp::models {

Router::Router(const sc_core::sc_module_name& name) : sc_module(name) {
  in.register_b_transport(this, &Router::b_transport);
  in.register_transport_dbg(this, &Router::transport_dbg);
  in.register_get_direct_mem_ptr(this, &Router::get_direct_mem_ptr);
  out_.register_invalidate_direct_mem_ptr(this, &Router::invalidate);
}

Router::Outputs& Router::map(std::uint64_t base, std::uint64_t size) {
  for (const Route& route : routes_) {
    if (base < route.base + route.size && route.base < base + size) {
      throw std::invalid_argument(
          fmt::format("the windows at {:#x} and {:#x} overlap", route.base, base));
    }
  }
  routes_.push_back({base, size, outputs_++});
  return out_;
}

Router::Outputs& Router::map_the_rest() {
  rest_ = outputs_++;
  return out_;
}

const Router::Route* Router::route_of(std::uint64_t address) const {
  for (const Route& route : routes_) {
    if (address - route.base < route.size) return &route;
  }
  return nullptr;
}

template <typename Send>
bool Router::forward(tlm::tlm_generic_payload& payload, Send send) {
  const std::uint64_t address = payload.get_address();
  const Route* route = route_of(address);
  if (route == nullptr && rest_ < 0) return false;
  if (route != nullptr) payload.set_address(address - route->base);
  send(*out_[route != nullptr ? route->output : rest_]);
  payload.set_address(address);
  return true;
}

void Router::b_transport(int /*input*/, tlm::tlm_generic_payload& payload,
                         sc_core::sc_time& delay) {
  if (!forward(payload, [&](auto& target) { target.b_transport(payload, delay); })) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  }
}

unsigned Router::transport_dbg(int /*input*/, tlm::tlm_generic_payload& payload) {
  unsigned moved = 0;
  forward(payload, [&](auto& target) { moved = target.transport_dbg(payload); });
  return moved;
}

bool Router::get_direct_mem_ptr(int /*input*/, tlm::tlm_generic_payload& payload,
                                tlm::tlm_dmi& dmi) {
  const Route* route = route_of(payload.get_address());
  if (route == nullptr) {
    dmi.set_start_address(payload.get_address());
    dmi.set_end_address(payload.get_address());
    return false;
  }
  bool granted = false;
  forward(payload, [&](auto& target) { granted = target.get_direct_mem_ptr(payload, dmi); });
  dmi.set_start_address(route->base + dmi.get_start_address());
  dmi.set_end_address(route->base +
                      std::min<std::uint64_t>(dmi.get_end_address(), route->size - 1));
  return granted;
}

void Router::invalidate(int output, sc_dt::uint64 first, sc_dt::uint64 last) {
  for (const Route& route : routes_) {
    if (route.output != output || first >= route.size) continue;
    for (unsigned i = 0; i < in.size(); ++i) {
      in[static_cast<int>(i)]->invalidate_direct_mem_ptr(
          route.base + first, route.base + std::min<std::uint64_t>(last, route.size - 1));
    }
  }
}

}  // namespace ringvp::models
