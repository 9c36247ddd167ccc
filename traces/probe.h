#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "traces/column.h"
#include "traces/signal.h"

namespace ringvp::traces {

class Probe;

// These are the signals of a memory's port: its reads, and then its writes.
inline std::vector<Signal> port_signals(unsigned word_bits) {
  return {{"reads", word_bits, SignalKind::reads}, {"writes", word_bits, SignalKind::writes}};
}

// Sees activity cycle by cycle. Each signal's reports are in time order, but those of different
// signals are not: the CPU runs ahead, and datapaths catch up.
class ProbeListener {
 public:
  virtual ~ProbeListener() = default;
  // The probe's columns hold cycles [first, first + count), in all of which it was clocked.
  virtual void chunk(const Probe& probe, Cycles first, std::size_t count) = 0;
  // A wire took `value`, or `amount` accesses happened. `amount` is what the signal's count gained.
  virtual void change(const Probe& probe, std::size_t signal, Cycles at, std::uint32_t value,
                      unsigned amount) = 0;
  virtual void clocked(const Probe& probe, Cycles first, Cycles count) = 0;

  // A listener may need no more of a probe than a weighted sum of its amounts in each cycle. The
  // owner may then add to those sums by itself, in place of reporting each change.
  struct Sums {
    std::span<const std::uint32_t> weights;  // by signal
    std::uint32_t* cycles = nullptr;  // It has Column::kSlack to spare, or is null if none matters.
  };
  [[nodiscard]] virtual bool takes_sums(const Probe& /*probe*/) const { return false; }
  virtual Sums sums(const Probe& /*probe*/, Cycles /*first*/, Cycles /*count*/) { return {}; }
};

// Counts the activity of one piece of hardware. A datapath fills columns and commits them in
// chunks; sparse hardware, such as a bus, sets one signal at a time. No probe does both.
class Probe {
 public:
  explicit Probe(std::vector<Signal> signals);
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;

  [[nodiscard]] const std::vector<Signal>& signals() const { return signals_; }
  // Toggles or accesses so far, for each signal.
  [[nodiscard]] std::span<const std::uint64_t> counts() const {
    if (refresh_) refresh_();
    return counts_;
  }
  [[nodiscard]] Cycles clocked_cycles() const { return clocked_cycles_; }

  void set_counting(bool counting) { counting_ = counting; }
  [[nodiscard]] bool counting() const { return counting_; }
  void set_listener(ProbeListener* listener) {
    if (refresh_) refresh_();
    listener_ = listener;
  }
  [[nodiscard]] bool has_listener() const { return listener_ != nullptr; }
  [[nodiscard]] ProbeListener* listener() const { return listener_; }

  // An owner that tallies all signals may put that off, and fill no column unless someone listens.
  // `refresh` must then bring the counts and the cycle before the chunk up to date.
  void put_off_until(std::function<void()> refresh) { refresh_ = std::move(refresh); }

  // The most cycles in a chunk.
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  // Copy k in cycle c of the chunk is at [c * copies + k]; c = -1 is the cycle before the chunk.
  // Bits past the signal's width must be 0. Every column must be filled for every chunk, but for
  // those of signals that follow others.
  [[nodiscard]] std::uint16_t* column(std::size_t signal, unsigned plane = 0) {
    return views_[signal].plane(plane);
  }
  [[nodiscard]] const std::uint16_t* column(std::size_t signal, unsigned plane = 0) const {
    return views_[signal].plane(plane);
  }
  // This is all planes of a wire's column.
  [[nodiscard]] Column values(std::size_t signal) const { return views_[signal]; }
  // Calls `visit(left, right)` with each pair of planes of a `products` signal's factors. Their AND
  // arrays together are the signal.
  template <typename Visit>
  void for_each_pair_of_factors(std::size_t signal, Visit visit) const {
    const Column left = views_[signals_[signal].left];
    const Column right = views_[signals_[signal].right];
    for (unsigned i = 0; i < left.planes(); ++i) {
      for (unsigned j = 0; j < right.planes(); ++j) visit(left.plane(i), right.plane(j));
    }
  }
  void seek(Cycles cycle) { next_cycle_ = cycle; }
  [[nodiscard]] Cycles next_cycle() const { return next_cycle_; }
  void tally(std::size_t signal, std::uint64_t toggles) {
    counts_[signal] += counting_ ? toggles : 0;
  }
  void commit(std::size_t cycles);

  // The wires must have one copy and at most 32 bits, and be set at most once a cycle.
  void set(std::size_t signal, Cycles at, std::uint32_t value) {
    const unsigned toggles = std::popcount(values_[signal] ^ value);
    values_[signal] = value;
    if (toggles != 0) count(signal, at, toggles);
  }
  void count(std::size_t signal, Cycles at, unsigned amount = 1) {
    counts_[signal] += amount;
    if (listener_ != nullptr) listener_->change(*this, signal, at, values_[signal], amount);
  }
  void clock(Cycles first, Cycles cycles) {
    clocked_cycles_ += cycles;
    if (listener_ != nullptr && cycles != 0) listener_->clocked(*this, first, cycles);
  }
  [[nodiscard]] std::uint32_t value(std::size_t signal) const { return values_[signal]; }
  // Takes over what a fast path counted by itself, and tells no listener.
  void skip_to(std::size_t signal, std::uint32_t value, std::uint64_t amount) {
    values_[signal] = value;
    counts_[signal] += amount;
  }

 private:
  // A column with storage of its own, and how many values before the chunk it keeps.
  struct Stored {
    std::uint16_t* values;
    std::size_t copies, history;
  };
  struct Progress {
    std::uint64_t gained = 0;  // in this chunk
    std::uint64_t owed = 0;    // a register's: its source's toggles in the chunk's last cycle
  };

  void lay_out_columns();
  void take_chunk(std::size_t cycles);
  [[nodiscard]] std::uint64_t toggles_in(std::size_t signal, std::size_t first,
                                         std::size_t cycles) const;
  std::uint64_t count_chunk(std::size_t signal, std::size_t cycles);

  std::vector<Signal> signals_;
  std::vector<std::uint64_t> counts_;
  std::vector<std::uint32_t> values_;
  std::vector<std::uint16_t> storage_;
  std::vector<Column> views_;
  std::vector<Stored> stored_;
  std::vector<Progress> progress_;
  std::size_t capacity_;
  Cycles next_cycle_ = 0;
  Cycles clocked_cycles_ = 0;
  bool counting_ = true;
  ProbeListener* listener_ = nullptr;
  std::function<void()> refresh_;
};

}  // namespace ringvp::traces
