#pragma once

#include <functional>
#include <systemc>

#include "models/bus/bus_port.h"
#include "models/cpu/core.h"

namespace ringvp::models {

// The core on the bus and in simulated time. It runs ahead as far as the next event, so nothing
// that it does can come too early, and the quantum changes no result.
class Cpu : public sc_core::sc_module, private Devices {
 public:
  static constexpr const char* kName = "cpu";

  // The core executes from the memories that grant DMI at these addresses.
  struct Memories {
    std::uint32_t ram_address;
    std::uint32_t flash_address;  // There may be none.
    unsigned ram_ports;
  };

  Cpu(const sc_core::sc_module_name& name, const Context& context, CpuEnvironment& environment,
      CoreOptions options, Memories memories, std::function<std::uint64_t(Cycles)> mtime);

  BusPort bus;
  Coprocessor* coprocessor = nullptr;

  [[nodiscard]] Core& core() { return core_; }
  void set_quantum(Cycles quantum) { quantum_ = quantum; }
  // A sleep passes in one step however long it is, but a quantum at a time while this is true.
  std::function<bool()> others_are_working = [] { return false; };
  // A sleeping CPU asks this at each event, and says whether it would wake. One that is switched
  // off sleeps on until its core is restarted.
  std::function<bool(Cycles at, bool wakes)> is_switched_off = [](Cycles, bool) { return false; };
  // The environment gets a tick at this cycle, or after the instruction that spans it.
  void tick_at(Cycles cycle) {
    next_tick_ = cycle;
    core_.shorten(cycle);
  }
  // No instruction starts at or after this cycle.
  void set_limit(Cycles limit) { limit_ = std::min(limit, kOutOfReach); }
  // The core's time, but not past the limit.
  [[nodiscard]] Cycles now() const { return std::min(core_.now(), limit_); }
  // For a debugger, from within a call to the host. It takes no time.
  bool write_register(std::uint32_t address, std::span<std::uint8_t> bytes);

 private:
  void execute();
  void sleep();
  void let_events_happen();
  void request_direct_memory();
  DirectMemory direct_memory(std::uint32_t address, bool one_port);
  std::optional<Cycles> access(MemoryAccess& access, Cycles at) override;
  std::uint64_t mtime(Cycles at) override { return mtime_(at); }
  std::optional<Coprocessor::Answer> custom(unsigned function, std::uint32_t a, std::uint32_t b,
                                            Cycles at) override;

  const Clock& clock_;
  CpuEnvironment& environment_;
  Core core_;
  Memories memories_;
  std::function<std::uint64_t(Cycles)> mtime_;
  Cycles quantum_ = 1 << 22;
  Cycles next_tick_ = kNever;
  Cycles limit_ = kOutOfReach;
  bool needs_direct_memory_ = true;
};

}  // namespace ringvp::models
