#pragma once

#include <functional>
#include <optional>
#include <systemc>
#include <tlm>

#include "models/bus/context.h"
#include "traces/probe.h"

namespace ringvp::models {

// An initiator's socket, and the wires that it drives.
class BusPort : private tlm::tlm_bw_transport_if<> {
 public:
  // The wires' names start with `name`. Transfers are reported as those of `initiator`.
  BusPort(const char* name, const Context& context, std::string_view initiator,
          unsigned width_bits);

  tlm::tlm_initiator_socket<> socket;
  std::function<void()> on_invalidate;
  // The initiator's registers that drive the wires, if it has such: the same signals in order.
  traces::Probe* source = nullptr;

  // Returns the target's wait states, or nothing for an error.
  std::optional<Cycles> transfer(const Transfer& transfer);
  // This form leaves the bus's wires as they are.
  std::optional<Cycles> transport(const Transfer& transfer);
  // Drives zeros on all data wires, which otherwise keep what they last carried.
  void clear_data(Cycles at);
  // Without time or side effects. False unless every byte moved.
  bool debug(std::uint32_t address, std::span<std::uint8_t> bytes, bool write);
  bool request_dmi(std::uint32_t address, tlm::tlm_dmi& dmi);

  [[nodiscard]] traces::Probe& probe() { return probe_; }
  [[nodiscard]] unsigned beats(std::size_t bytes) const {
    return (bytes + width_bytes_ - 1) / width_bytes_;
  }

 private:
  void prepare(std::uint32_t address, std::span<std::uint8_t> bytes, bool write);
  void drive(const Transfer& transfer);
  tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override;

  const Context& context_;
  std::string initiator_;
  unsigned width_bytes_;
  traces::Probe probe_;
  tlm::tlm_generic_payload payload_;
};

}  // namespace ringvp::models
