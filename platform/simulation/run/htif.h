#pragma once

#include <cstdint>

#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// Spike's host interface: commands in the 64-bit variable `tohost`, and answers in `fromhost`.
class Htif : public RunObserver {
 public:
  Htif(Simulation& simulation, Console& console) : simulation_(simulation), console_(console) {}

  // Once the program is loaded.
  void connect();

  void accessed(const models::MemoryAccess& access) override;
  void retired(const models::Retired& retired) override;
  bool rescues(const Exit& exit) override;
  void was_reset() override { set_stored_halves(0); }

 private:
  void set_stored_halves(unsigned halves);
  void serve();
  void serve_system_call(std::uint32_t block);
  void exit(std::uint64_t code);
  void answer(std::uint64_t value);

  Simulation& simulation_;
  Console& console_;
  std::uint32_t tohost_ = 0;
  std::optional<MemoryLayout::Symbol> fromhost_;
  unsigned bytes_ = 0;
  unsigned stored_halves_ = 0;  // of a command that may not be whole yet, a bit each
  bool stored_in_interrupt_ = false;
};

}  // namespace ringvp::platform
