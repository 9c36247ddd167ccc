#pragma once

#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/multi_passthrough_target_socket.h>

#include <cstdint>
#include <systemc>
#include <tlm>
#include <vector>

namespace ringvp::models {

// Sends each transaction to the target whose window holds its address.
class Router : public sc_core::sc_module {
 public:
  explicit Router(const sc_core::sc_module_name& name);

  tlm_utils::multi_passthrough_target_socket<Router> in{"in"};

  // Both return the socket, to which the caller binds exactly one target. Throws on an overlap.
  using Outputs = tlm_utils::multi_passthrough_initiator_socket<Router>;
  Outputs& map(std::uint64_t base, std::uint64_t size);
  // For every address outside the windows, unchanged. Such addresses get no DMI.
  Outputs& map_the_rest();

 private:
  struct Route {
    std::uint64_t base;
    std::uint64_t size;
    int output;
  };

  [[nodiscard]] const Route* route_of(std::uint64_t address) const;
  // Calls `send(target)` with the payload's address translated. False if nothing is there.
  template <typename Send>
  bool forward(tlm::tlm_generic_payload& payload, Send send);

  void b_transport(int input, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned transport_dbg(int input, tlm::tlm_generic_payload& payload);
  bool get_direct_mem_ptr(int input, tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi);
  void invalidate(int output, sc_dt::uint64 first, sc_dt::uint64 last);

  Outputs out_{"out"};
  std::vector<Route> routes_;
  int outputs_ = 0;
  int rest_ = -1;
};

}  // namespace ringvp::models
