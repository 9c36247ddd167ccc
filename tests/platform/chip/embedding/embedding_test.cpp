// The installed module, through nothing but its installed header.
#include <ringvp/accelerator.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <string>

#include "tests/support/catch.h"

namespace {

// Has the multiplier of a small design work once.
class Platform : public sc_core::sc_module {
 public:
  Platform(const sc_core::sc_module_name& name, double mhz)
      : sc_module(name),
        accelerators("accelerators", "schoolbook",
                     {"ring.n=64", "clock.mhz=" + std::to_string(mhz)}, 1) {
    bus_.bind(accelerators.target);
    accelerators.dma.bind(memory_);
    accelerators.controller_interrupt(lines_[0]);
    accelerators.sampler_interrupt(lines_[1]);
    accelerators.multiplier_interrupt(lines_[2]);
    accelerators.keccak_interrupt(lines_[3]);
    sc_core::sc_spawn([this] { multiply(); });
  }

  ringvp::AcceleratorSubsystem accelerators;
  double busy_s = 0;

 private:
  void multiply() {
    constexpr std::uint32_t kMultiplier = ringvp::AcceleratorSubsystem::base_address + 0x2000;
    enum : std::uint32_t { kCommand = 0x04, kInterruptEnable = 0x10, kB = 0x24, kW = 0x30 };
    write(kMultiplier + kB, 16);
    write(kMultiplier + kW, 1);
    write(kMultiplier + kInterruptEnable, 1);
    write(kMultiplier + kCommand, 1);
    wait(lines_[2].posedge_event());
    busy_s = sc_core::sc_time_stamp().to_seconds();
  }

  // It leaves the streaming width at 0, as some platforms do.
  void write(std::uint32_t address, std::uint32_t value) {
    tlm::tlm_generic_payload payload;
    payload.set_write();
    payload.set_address(address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&value));
    payload.set_data_length(sizeof value);
    sc_core::sc_time delay;
    bus_->b_transport(payload, delay);
    CHECK(payload.is_response_ok());
  }

  tlm_utils::simple_initiator_socket<Platform> bus_{"bus"};
  tlm_utils::simple_target_socket<Platform> memory_{"memory"};
  sc_core::sc_vector<sc_core::sc_signal<bool>> lines_{"lines", 4};
};

}  // namespace

// The same work takes the same cycles at any clock, and leakage follows the time alone. So all
// clocks must agree with 100 MHz, whose period is whole.
TEST_CASE("time and energy are right where the period is no multiple of the resolution") {
  sc_core::sc_set_time_resolution(1, sc_core::SC_NS);
  Platform whole("whole", 100);
  Platform at_400("at_400", 400);
  Platform at_700("at_700", 700);
  sc_core::sc_start(1, sc_core::SC_MS);
  REQUIRE(whole.busy_s > 64 * 64 / 100e6);
  CHECK(at_400.busy_s == Approx(whole.busy_s / 4).margin(1e-9));
  CHECK(at_700.busy_s == Approx(whole.busy_s / 7).margin(1e-9));
  CHECK(at_400.accelerators.energy_nj() == Approx(whole.accelerators.energy_nj()));
  CHECK(at_700.accelerators.energy_nj() == Approx(whole.accelerators.energy_nj()));
}

TEST_CASE("a period below the resolution is refused") {
  sc_core::sc_set_time_resolution(1, sc_core::SC_NS);
  CHECK_THROWS_WITH(ringvp::AcceleratorSubsystem("fast", "signed", {"clock.mhz=2500"}),
                    Catch::Contains("sc_set_time_resolution"));
}
