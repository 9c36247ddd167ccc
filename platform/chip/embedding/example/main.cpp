// A platform with no CPU: one SystemC thread owns the memory and drives ringvp's accelerators.
#include <ringvp/accelerator.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <iostream>

namespace {

// The register reference lists these.
constexpr std::uint32_t kCommand = 0x04;
constexpr std::uint32_t kStatus = 0x08;
constexpr std::uint32_t kInterruptEnable = 0x10;
constexpr std::uint32_t kSampler = 0x1000;
constexpr std::uint32_t kSeed = kSampler + 0x24;
constexpr std::uint32_t kDone = 2;
enum Operand : std::uint32_t { kA, kP, kSecret, kShare, kC1, kC2, kMessage };

class Driver : public sc_core::sc_module {
 public:
  explicit Driver(const sc_core::sc_module_name& name) : sc_module(name) {
    memory.register_b_transport(this, &Driver::serve_dma);
    sc_core::sc_spawn([this] { round_trip(); });
  }

  tlm_utils::simple_initiator_socket<Driver> bus{"bus"};
  tlm_utils::simple_target_socket<Driver> memory{"memory"};
  sc_core::sc_in<bool> interrupt{"interrupt"};
  bool succeeded = false;

 private:
  static constexpr std::uint32_t kBufferBytes = 2048;

  void round_trip() {
    for (std::uint32_t word = 0; word < 5; ++word) write(kSeed + 4 * word, 0x9e3779b9 * (word + 1));
    write(kSampler + kCommand, 1);
    write(kInterruptEnable, 1);
    for (std::uint32_t operand = kA; operand <= kMessage; ++operand) {
      write(0x20 + 4 * operand, operand * kBufferBytes);
    }
    const std::array<char, 32> sent = {"through someone else's bus"};
    char* message = &bytes_[kMessage * kBufferBytes];
    run("keygen", 1);
    std::copy(sent.begin(), sent.end(), message);
    run("encrypt", 2);
    std::fill_n(message, sent.size(), 0);
    run("decrypt", 3);
    succeeded = std::equal(sent.begin(), sent.end(), message);
  }

  void run(const char* name, std::uint32_t command) {
    const double start = sc_core::sc_time_stamp().to_seconds();
    write(kCommand, command);
    wait(interrupt.posedge_event());
    std::cout << name << ": " << (sc_core::sc_time_stamp().to_seconds() - start) * 1e6 << " us\n";
    write(kStatus, kDone);
  }

  void write(std::uint32_t offset, std::uint32_t value) {
    tlm::tlm_generic_payload payload;
    payload.set_write();
    payload.set_address(offset);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&value));
    payload.set_data_length(4);
    payload.set_streaming_width(4);
    sc_core::sc_time delay(20, sc_core::SC_NS);
    bus->b_transport(payload, delay);
    if (payload.is_response_error()) SC_REPORT_ERROR(name(), payload.get_response_string().c_str());
    wait(delay);
  }

  void serve_dma(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
    const std::size_t length = payload.get_data_length();
    if (payload.get_address() + length > bytes_.size()) {
      return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }
    char* place = &bytes_[payload.get_address()];
    if (payload.is_write()) std::memcpy(place, payload.get_data_ptr(), length);
    if (payload.is_read()) std::memcpy(payload.get_data_ptr(), place, length);
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }

  std::array<char, 8 * kBufferBytes> bytes_{};
};

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
  ringvp::AcceleratorSubsystem accelerators("accelerators", "approx-3", {"multiplier.lanes=4"});
  Driver driver("driver");
  sc_core::sc_vector<sc_core::sc_signal<bool>> lines("lines", 4);
  driver.bus.bind(accelerators.target);
  accelerators.dma.bind(driver.memory);
  accelerators.controller_interrupt(lines[0]);
  accelerators.sampler_interrupt(lines[1]);
  accelerators.multiplier_interrupt(lines[2]);
  accelerators.keccak_interrupt(lines[3]);
  driver.interrupt(lines[0]);

  sc_core::sc_start();
  std::cout << (driver.succeeded ? "the message came back: " : "FAILED: ")
            << accelerators.energy_nj() << " nJ\n";
  return driver.succeeded ? 0 : 1;
}
