#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <systemc>
#include <tlm>
#include <vector>

namespace ringvp {

// A design's accelerators, polynomial RAM and configuration block, for a platform of your own.
// Misuse is reported as a SystemC warning of type "/ringvp/misuse".
class __attribute__((visibility("default"))) AcceleratorSubsystem : public sc_core::sc_module {
 public:
  // Where the SDK's drivers expect it, and how much it decodes.
  static constexpr std::uint32_t base_address = 0x0400'0000;
  static constexpr std::uint32_t window_size = 0x0020'0000;

  // `design` is a bundled name or a file, and each setting is KEY=VALUE. `seed` selects the
  // configuration block's entropy. Throws std::runtime_error with the reason for a bad design.
  AcceleratorSubsystem(const sc_core::sc_module_name& name, const std::string& design,
                       const std::vector<std::string>& settings = {}, std::uint64_t seed = 1);
  ~AcceleratorSubsystem() override;

  // Takes addresses modulo `window_size`, so with or without the base.
  tlm::tlm_target_socket<> target;
  // The controller's bursts, at the addresses that it was given.
  tlm::tlm_initiator_socket<> dma;

  // Levels. That of a block which the design lacks stays low.
  sc_core::sc_out<bool> controller_interrupt;
  sc_core::sc_out<bool> sampler_interrupt;
  sc_core::sc_out<bool> multiplier_interrupt;
  sc_core::sc_out<bool> keccak_interrupt;

  // These two reach a design's own blocks, by the names in its file. `target` also takes the
  // addresses of its peripherals. Both throw std::runtime_error if the design has no such block.
  [[nodiscard]] const sc_core::sc_signal<bool>& interrupt_of(const std::string& block) const;
  // `function` is funct7 above funct3. Call it from a thread. The instruction's time is added to
  // `delay`, as in b_transport.
  std::uint32_t execute(unsigned function, std::uint32_t a, std::uint32_t b,
                        sc_core::sc_time& delay);

  // The energy covers the accelerators and polynomial RAM, up to the present simulation time.
  [[nodiscard]] double energy_nj();

 private:
  class Inside;
  std::unique_ptr<Inside> inside_;
};

}  // namespace ringvp
