#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "platform/chip/costs.h"
#include "platform/simulation/host/console.h"
#include "platform/simulation/host/program.h"
#include "platform/simulation/run/run_observer.h"
#include "platform/simulation/run/workload.h"

namespace ringvp::models {
class Core;
}  // namespace ringvp::models

namespace ringvp::platform {

// One run of firmware on a chip. SystemC elaborates once, so a process makes only one.
class Simulation {
 public:
  // Activity is reported at most this long after the cycle that it belongs to, once the chip has
  // caught up: a DMA burst's beats are counted at its end.
  static constexpr Cycles kLongestLag = 2048;

  // Throws InputError, as does `run`.
  Simulation(const Design& design, const Workload& workload, Console& console);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  void add(RunObserver& observer);
  void remove(const RunObserver& observer);  // not while observers are being told something
  Outcome run();

  [[nodiscard]] const Design& design() const;
  [[nodiscard]] const Workload& workload() const;
  [[nodiscard]] const Program& program() const;
  [[nodiscard]] const Costs& costs() const;  // its tariff lists every probe
  [[nodiscard]] DebugInfo& debug_info();
  [[nodiscard]] Chip& chip();
  [[nodiscard]] models::Core& core();

  // Observers use these during the run.
  [[nodiscard]] Cycles now() const;
  // Since reset. Lets the chip catch up, so it is for a region's edge, `reached` and `tick`.
  traces::Activity activity();
  std::vector<SourcePlace> backtrace();
  // Any address. False unless every byte moved. Only a write to a register has side effects.
  bool peek(std::uint32_t address, std::span<std::uint8_t> bytes);
  bool poke(std::uint32_t address, std::span<std::uint8_t> bytes);

  // Makes sure that a region of this name will be seen: a function's, unless firmware marks it.
  // Throws InputError if several functions have the name.
  void expect_region(const std::string& name);
  // Calls nest: `reached` and `retired` are reported while more have turned it on than off.
  void observe_instructions(bool on);
  // As that, but much faster: most instructions are reported by `ran` instead.
  void observe_trails(bool on);
  // Asks for `accessed` in a range, in place of the observer's last. Others' accesses come too.
  void watch(const RunObserver& observer, std::uint32_t first, std::uint32_t size);
  // Also while the CPU sleeps, if an accelerator works meanwhile.
  void tick_every(Cycles cycles);
  // Repeats of `kind` at one place in the firmware are counted, not reported again.
  void warn(std::string_view kind, const std::string& message);
  // Puts the chip in its first state, and loads the program again. Time and all figures go on, and
  // open regions are dropped. It is for `reached`, `tick` and `rescues`.
  void reset();
  // The first call decides.
  void stop(const Exit& exit);
  void stop_if_interrupted();

 private:
  class State;
  std::unique_ptr<State> state_;
};

// `peek` and `poke` share this.
template <typename Value>
std::span<std::uint8_t> bytes_of(Value& value) {
  return {reinterpret_cast<std::uint8_t*>(&value), sizeof value};
}

}  // namespace ringvp::platform
