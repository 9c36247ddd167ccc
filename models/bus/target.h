#pragma once

#include <cstdint>
#include <span>
#include <systemc>
#include <tlm>

#include "models/bus/context.h"

namespace ringvp::models {

// A blocking TLM-2.0 target. It does the base protocol's chores, so a device sees plain accesses.
class Target : public sc_core::sc_module, protected tlm::tlm_fw_transport_if<> {
 public:
  tlm::tlm_target_socket<> socket{"socket"};

  // Returns to the state of power-on, abandoning any work. No event before that cycle is pending.
  virtual void reset(Cycles /*at*/) {}
  // The supply goes, and the state with it. An access is misuse until the device is awake again.
  virtual void switch_off(Cycles at);
  virtual void switch_on(Cycles awake_at) { awake_at_ = awake_at; }

 protected:
  struct Access {
    std::uint32_t offset;
    std::span<std::uint8_t> bytes;  // all within the device
    bool write;
    bool debug;  // then nothing changes but memory
    Cycles at;
  };

  Target(const sc_core::sc_module_name& name, const Context& context, std::uint64_t size);

  [[nodiscard]] std::uint64_t size() const { return size_; }

  virtual tlm::tlm_response_status access(const Access& access) = 0;
  virtual bool grant(tlm::tlm_dmi& /*dmi*/) { return false; }
  // Makes a method process for an event, which may also run once at the start.
  static void on_event(const sc_core::sc_event& event, const char* name,
                       const std::function<void()>& action, bool at_start = false);

  [[nodiscard]] Cycles awake_at() const { return awake_at_; }
  void warn_of_use_while_off(Cycles at, std::string_view outcome) const;
  void warn_of_loss(Cycles at, const std::string& what) const;

  const Context& context_;
  Cycles wait_states_ = 0;

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override;
  unsigned transport_dbg(tlm::tlm_generic_payload& payload) override;
  tlm::tlm_response_status serve(tlm::tlm_generic_payload& payload, Cycles at);
  tlm::tlm_response_status access_while_off(const Access& access);

  std::uint64_t size_;
  Cycles awake_at_ = 0;
};

}  // namespace ringvp::models
