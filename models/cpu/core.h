#pragma once

#include <memory>
#include <optional>
#include <set>

#include "models/cpu/block_cache.h"
#include "models/cpu/coprocessor.h"
#include "models/cpu/csrs.h"
#include "models/cpu/environment.h"
#include "models/cpu/interpreter.h"
#include "models/cpu/trail_meter.h"
#include "models/cpu/translator.h"
#include "traces/probe.h"

namespace ringvp::models {

// The rest of the chip, as the core reaches it outside direct memory.
class Devices {
 public:
  virtual ~Devices() = default;
  // Within one word. Returns the wait states, or nothing for a fault.
  virtual std::optional<Cycles> access(MemoryAccess& access, Cycles at) = 0;
  virtual std::uint64_t mtime(Cycles at) = 0;
  // Gives nothing if the chip has no coprocessor.
  virtual std::optional<Coprocessor::Answer> custom(unsigned /*function*/, std::uint32_t /*a*/,
                                                    std::uint32_t /*b*/, Cycles /*at*/) {
    return std::nullopt;
  }
};

struct CoreOptions {
  bool counting = true;  // toggles
  bool translating = true;
  unsigned runs_before_translation = 24;
  CpuVariant variant;
};

// A 32-bit RISC-V hart with Ibex's timing, in plain C++. `step` defines it; cached and translated
// blocks do the same faster, and leave to `step` all that is unusual.
class Core {
 public:
  enum class State { running, asleep, stopped };

  Core(Devices& devices, CpuEnvironment& environment, CoreOptions options);

  void attach(const DirectMemories& memory);
  // Executes each instruction that starts before `horizon`, unless the core sleeps or stops first.
  void run(Cycles horizon);
  // A device calls this from inside `run` when something will happen at that time.
  void shorten(Cycles horizon) { horizon_ = std::min(horizon_, horizon); }
  void stop();
  // Time and the counts of activity go on.
  void reset();
  // The core was switched off in its sleep, and starts again at `pc`. Only the counters go on.
  void restart(std::uint32_t pc);
  void sleep_until(Cycles at);
  void wake();
  // Another initiator holds the bus.
  void stall(Cycles first, Cycles cycles);
  // Brings the clock's count up to a time that is not past `now`.
  void count_clock(Cycles until);

  [[nodiscard]] State state() const { return state_; }
  // When the next instruction starts; during an instruction, when that one did.
  [[nodiscard]] Cycles now() const { return now_; }
  [[nodiscard]] std::uint64_t instructions() const { return instructions_; }
  [[nodiscard]] Cycles interrupt_cycles() const;
  [[nodiscard]] bool in_interrupt() const { return trap_stack_ != 0; }
  [[nodiscard]] bool translating() const { return translator_ != nullptr; }

  [[nodiscard]] std::uint32_t pc() const { return fast_.hart.position.pc; }
  void set_pc(std::uint32_t pc);
  [[nodiscard]] std::uint32_t x(unsigned index) const { return fast_.hart.x[index]; }
  void set_x(unsigned index, std::uint32_t value);
  [[nodiscard]] Csrs& csrs() { return fast_.hart.csrs; }
  [[nodiscard]] std::optional<std::uint32_t> read_csr(std::uint32_t number) const;

  // The core's own buses, and its ports to the memories.
  [[nodiscard]] traces::Probe& probe() { return probe_; }
  [[nodiscard]] traces::Probe& ram_probe() { return ram_probe_; }
  [[nodiscard]] traces::Probe& flash_probe() { return flash_probe_; }
  [[nodiscard]] TrailMeter::Probes probes() const { return {&probe_, &ram_probe_, &flash_probe_}; }

  // Someone else wrote to direct memory.
  void memory_changed(std::uint32_t address, std::uint64_t size);

  // What the host is told; see CpuEnvironment.
  void add_stop(std::uint32_t pc);
  void set_observed(bool on) { observed_ = on; }
  // As that, but what cached blocks can run is told in trails.
  void set_trails_observed(bool on) { trails_observed_ = on; }
  // Accesses to `size` bytes from `first`, or none. The interpreter runs meanwhile.
  void watch(std::uint32_t first, std::uint32_t size);
  // A few whole words. Translated code runs meanwhile.
  void watch_stores(AddressRange words);
  // Writes that put the stack pointer anywhere else. Translated code runs meanwhile.
  void confine_stack(AddressRange values) { fast_.hart.stack = values; }
  // From now on, which must be before `attach`. Once anything is secret, the interpreter runs.
  void follow_secrets(SecretFlow& flow) { fast_.secrets = &flow; }

 private:
  traces::Probe& probe_of(const WireSpec& wire) {
    return wire.probe == CpuProbe::core  ? probe_
           : wire.probe == CpuProbe::ram ? ram_probe_
                                         : flash_probe_;
  }
  template <Wire kWire>
  void drive(Cycles at, std::uint32_t value) {
    if (options_.counting) probe_of(WireTag<kWire>::spec).set(WireTag<kWire>::signal, at, value);
  }
  template <Wire kWire>
  void count(Cycles at, unsigned amount) {
    if (amount != 0) probe_of(WireTag<kWire>::spec).count(WireTag<kWire>::signal, at, amount);
  }

  // What an instruction has done to the fetch stage.
  struct Fetching {
    Prefetcher prefetcher;
    unsigned shared_accesses = 0;  // Loads and stores took the port so often.
    bool jumps = false;
  };

  // In step.cpp, step_memory.cpp and step_secrets.cpp.
  void step();
  void count_reads(const DirectMemory& memory, Cycles at, unsigned words);
  void drive_operands(Cycles at, const Issue& issue);
  void count_phases(EnergyClass energy_class, Cycles first, Cycles cycles);
  [[nodiscard]] bool is_semihosting_call() const;
  std::optional<Trap> execute(Retired& retired, Fetching& fetching);
  std::optional<Trap> access_memory(Retired& retired, Fetching& fetching);
  std::optional<Trap> access_atomically(Retired& retired, Fetching& fetching);
  bool take_reservation(std::uint32_t address);
  std::optional<Trap> move(MemoryAccess& whole, Cycles start, Retired& retired, Fetching& fetching);
  std::optional<Cycles> access_word(MemoryAccess& part, Cycles at, Fetching& fetching);
  bool access_csr(Retired& retired);
  bool ask_coprocessor(Retired& retired);
  void write_result(const Retired& retired, std::uint32_t value);
  void take(const Trap& trap, Cycles cycles);
  void set_trap_stack(std::uint64_t stack);
  void follow_secrets_before(const Instruction& instruction);
  void follow_secrets_after(const Retired& retired, std::uint32_t a, std::uint32_t b);

  // In core_blocks.cpp.
  bool may_run_blocks();
  void run_blocks();
  void chain_blocks();
  bool warm_up(Block& block);
  BlockExit run_block(Block& block, bool translating);
  void start_log();
  void empty_log();
  void hand_over_log();
  void take_back_fetch(const Trail& trail);
  void hand_over_counts();
  void drop_while_running(void (Core::*drop)());
  void drop_restless_blocks();
  void clear_blocks();

  void trap_watched_stores();
  [[nodiscard]] bool is_followed() const { return observed_ || trails_observed_; }

  Devices& devices_;
  CpuEnvironment& environment_;
  CoreOptions options_;
  InterpreterState fast_;
  traces::Probe probe_;
  traces::Probe ram_probe_;
  traces::Probe flash_probe_;
  std::unique_ptr<WireLog> log_ = std::make_unique_for_overwrite<WireLog>();
  Cycles budget_ends_at_ = 0;
  std::int64_t log_started_at_ = 0;  // the budget then
  Fetch fetched_before_log_;
  BlockDuties duties_;
  std::optional<TrailMeter> meter_;
  bool is_metered_ = false;
  std::unique_ptr<BlockCache> blocks_;
  std::unique_ptr<Translator> translator_;
  std::set<std::uint32_t> stops_;
  AddressRange watched_stores_;
  bool observed_ = false, trails_observed_ = false;
  std::optional<MemoryAccess> reservation_;  // the load that made it

  State state_ = State::running;
  bool gated_ = false;
  Cycles now_ = 0;
  Cycles horizon_ = 0;
  Cycles clocked_until_ = 0;
  Cycles bus_free_ = 0;
  std::uint64_t instructions_ = 0;
  std::uint64_t trap_stack_ = 0;  // a bit for each trap not yet left: 1 for an interrupt
  Cycles interrupt_cycles_ = 0;
  Cycles interrupted_at_ = 0;
};

}  // namespace ringvp::models
