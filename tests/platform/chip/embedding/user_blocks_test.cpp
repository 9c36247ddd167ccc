// A design's own blocks in the installed module.
#include <ringvp/accelerator.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstdlib>

#include "tests/support/catch.h"

namespace {

using sc_core::SC_NS;
using sc_core::sc_time;

class Host : public sc_core::sc_module {
 public:
  explicit Host(const sc_core::sc_module_name& name)
      : sc_module(name),
        accelerators("accelerators", RINGVP_SOURCE_DIR "/firmware/hardware/instruction/design.toml",
                     {"block.alarm.kind=peripheral", "block.alarm.slot=2",
                      "block.alarm.sources=" RINGVP_SOURCE_DIR "/tests/models/verilog/alarm.sv"}) {
    bus_.bind(accelerators.target);
    accelerators.dma.bind(memory_);
    accelerators.controller_interrupt(lines_[0]);
    accelerators.sampler_interrupt(lines_[1]);
    accelerators.multiplier_interrupt(lines_[2]);
    accelerators.keccak_interrupt(lines_[3]);
    sc_core::sc_spawn([this] { work(); });
  }

  ringvp::AcceleratorSubsystem accelerators;
  std::uint32_t sum = 0;
  sc_time delay, rang;

 private:
  void work() {
    accelerators.execute(0, 1000, 0, delay);
    sum = accelerators.execute(1, 5, 7, delay);
    std::uint32_t count = 100;
    tlm::tlm_generic_payload payload;
    payload.set_write();
    payload.set_address(0x0502'0000);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&count));
    payload.set_data_length(sizeof count);
    bus_->b_transport(payload, delay);
    wait(accelerators.interrupt_of("alarm").posedge_event());
    rang = sc_core::sc_time_stamp();
  }

  tlm_utils::simple_initiator_socket<Host> bus_{"bus"};
  tlm_utils::simple_target_socket<Host> memory_{"memory"};
  sc_core::sc_vector<sc_core::sc_signal<bool>> lines_{"lines", 4};
};

}  // namespace

TEST_CASE("an instruction and a peripheral work in another platform") {
  setenv("RINGVP_CACHE", RINGVP_CACHE_DIR, 1);
  Host host("host");
  sc_core::sc_start(10, sc_core::SC_US);
  CHECK(host.sum == (5 + 1000 * 7) % 3329);
  CHECK(host.rang == (1 + 2 + 2 + 100) * sc_time(10, SC_NS));
  CHECK(host.accelerators.energy_nj() > 0);
  CHECK_THROWS_WITH(host.accelerators.interrupt_of("absent"), "the design has no block absent");
}
