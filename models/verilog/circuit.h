#pragma once

#include <deque>

#include "models/bus/context.h"
#include "models/verilog/taps.h"

namespace ringvp::models {

// An instance of a user's module. It runs ahead of the chip's time, and records the state of each
// cycle. A cycle happens, with its toggles and all that it prints, only when it is replayed. Until
// then it can be taken back.
class Circuit final : private verilated::Host {
 public:
  Circuit(TappedModule tapped, traces::Probe& probe, const Context& chip);
  Circuit(const Circuit&) = delete;
  Circuit& operator=(const Circuit&) = delete;
  ~Circuit() override;

  // An optional port that the module lacks has no width.
  [[nodiscard]] VerilogNet port(const std::string& name) const;
  [[nodiscard]] std::uint64_t get(const VerilogNet& port) const { return port.in(instance_.state); }
  [[nodiscard]] std::uint32_t get(const VerilogNet& port, unsigned lane, unsigned bits) const {
    return port.in(instance_.state, std::size_t{lane} * bits, bits);
  }
  [[nodiscard]] bool any(const VerilogNet& port) const {
    if (port.word_bytes <= 8) return get(port) != 0;
    const std::uint8_t* bytes = instance_.state + port.offset;
    return std::any_of(bytes, bytes + port.word_bytes, std::identity());
  }
  // These two set a port, or one lane of it, of at most 32 bits.
  void set(const VerilogNet& port, std::uint32_t value) const {
    if (port.width < 32) value &= (1U << port.width) - 1;
    std::uint8_t* bytes = instance_.state + port.offset;
    if (port.word_bytes == 1) *bytes = value;
    if (port.word_bytes == 2) std::memcpy(bytes, &value, 2);
    if (port.word_bytes == 4) std::memcpy(bytes, &value, 4);
  }
  void set(const VerilogNet& port, unsigned lane, unsigned bits, std::uint32_t value) const {
    port.width == bits ? set(port, value) : set_lane(port, lane, bits, value);
  }

  // Returns to the state of power-on, and applies the reset.
  void power_on();
  // A cycle is `settle`, then `record`, then `edge` unless the clock is gated.
  void settle() { evaluate(0); }
  void record();
  void edge() {
    evaluate(1);
    follows_edge_ = true;
  }
  // In place of `record`: the cycle's toggles count with the next one's. Nothing is recorded yet.
  void lead_in();
  // The last edge changed nothing, so a gate might as well have held it back.
  void forget_edge() { follows_edge_ = false; }
  // Whether any net differs from the last recorded cycle.
  [[nodiscard]] bool has_changed() const;

  [[nodiscard]] std::size_t recorded() const { return end_ - first_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  // Fills the probe as `Datapath::simulate` does, from the recorded cycles.
  std::size_t replay(std::size_t most);
  // Goes back to the first recorded cycle, and drops them all.
  void rewind();
  // A circuit that is never rewound records only what its probe needs.
  void never_rewind() { rewinds_ = false; }
  // Whatever `action` does to the circuit is undone.
  void try_out(const std::function<void()>& action);

  // Ends the run when the cycle under way is replayed. `port` gives the place in the source.
  void give_up(const std::string& port, const std::string& cause);
  [[nodiscard]] bool is_broken() const { return is_broken_; }
  [[nodiscard]] bool has_notes() const { return !notes_.empty(); }
  // Passes on what was printed, and any failure, without waiting for its cycle.
  void tell_all() { tell_until(kNever); }

 private:
  struct Note {
    std::uint64_t cycle;  // Cycles are numbered as they are recorded.
    std::string text;
    bool is_fatal;
  };
  struct Failure : std::exception {};

  void print(const char* text) override;
  [[noreturn]] void fail(const char* file, int line, const char* cause) override;
  [[nodiscard]] const char* name() const override { return module_.block.c_str(); }
  [[nodiscard]] const char* folder() const override { return module_.folder.c_str(); }

  void evaluate(std::uint8_t clock) {
    if (is_broken_) return;
    instance_.state[clock_offset_] = clock;
    try {
      evaluate_(instance_);
    } catch (const Failure&) {
      is_broken_ = true;
    }
  }
  void set_lane(const VerilogNet& port, unsigned lane, unsigned bits, std::uint32_t value) const;
  void break_down(const std::string& place, const std::string& cause);
  void tell_until(std::uint64_t cycle);
  void show(VerilogCycle::Kind kind) const;
  void count_replayed();
  void fill_columns(std::ptrdiff_t cycle, const std::uint8_t* state);
  [[nodiscard]] std::uint8_t* state_at(std::size_t index) { return &states_[index * stride_]; }
  [[nodiscard]] std::size_t state_bytes() const { return module_.library->state_bytes; }

  TappedModule tapped_;
  const VerilogModule& module_;
  traces::Probe& probe_;
  DeviceListener& listener_;
  bool has_activity_;
  verilated::Library::Evaluate evaluate_;
  verilated::Instance instance_;
  std::size_t clock_offset_;
  std::vector<std::uint8_t> at_power_on_;

  // The states from `uncounted_` to `first_` have been replayed, and wait to be counted in bulk.
  // There is always one before them.
  std::size_t stride_, capacity_;
  std::vector<std::uint8_t> states_;
  std::size_t uncounted_ = 1, first_ = 1, end_ = 1;
  std::uint64_t replayed_ = 0;
  std::deque<Note> notes_;
  bool follows_edge_ = false;
  bool rewinds_ = true;
  bool is_broken_ = false;
};

}  // namespace ringvp::models
