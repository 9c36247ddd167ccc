#pragma once

#include <deque>
#include <vector>

#include "traces/energy.h"
#include "traces/recording/instrument.h"
#include "traces/recording/wave_writer.h"

namespace ringvp::traces {

// Puts the changes of all wires in time order. A wire changes in the middle of its cycle, so the
// values that a stretch starts with have a time of their own.
class Waveform : public Instrument {
 public:
  Waveform(const Tariff& tariff, const ComponentSet& components);

  [[nodiscard]] const WaveLayout& layout() const { return layout_; }
  void add(WaveWriter& writer) { writers_.push_back(&writer); }

  [[nodiscard]] bool wants(const Probe& probe) const override;
  void open(Cycles first) override;
  void settle(Cycles before) override;
  void close(Cycles end) override;
  void chunk(const Probe& probe, Cycles first, std::size_t count) override;
  void change(const Probe& probe, std::size_t signal, Cycles at, std::uint32_t value,
              unsigned amount) override;
  void clocked(const Probe& /*probe*/, Cycles /*first*/, Cycles /*count*/) override {}

 private:
  static constexpr std::size_t kHidden = SIZE_MAX;

  // A probe's columns, one after the other, each from the cycle before `first`.
  struct Chunk {
    Cycles first;
    std::size_t count;
    std::vector<std::uint16_t> values;
  };
  // A datapath's wire. Its columns start at the chunk's length, plus one, times these numbers.
  struct Wire {
    std::size_t variable;
    char* digits;
    unsigned width, copies;  // for products, the width of the left factor
    std::size_t column;
    unsigned right_width = 0;  // 0 unless it is products
    std::size_t right_column = 0;
  };
  struct Source {
    const Probe* probe;
    bool is_datapath;
    std::vector<std::size_t> variables;  // of each signal
    std::vector<Wire> wires;
    std::deque<Chunk> chunks;
    std::size_t done = 0;  // cycles of the first chunk
  };
  struct Event {
    Cycles at;
    std::uint32_t variable, value;
  };

  void declare_variables(const Tariff& tariff, const ComponentSet& components);
  void find_columns(Source& source);
  Source& source_of(const Probe& probe);
  void show(const Event& event);
  // `row` 0 is the cycle before the chunk.
  template <bool kOnlyChanges>
  void show(const Source& source, const Chunk& chunk, std::size_t row);
  [[nodiscard]] std::span<const WaveValue> take_shown();
  [[nodiscard]] std::uint64_t time_of(Cycles half_cycles) const;

  WaveLayout layout_;
  std::vector<WaveWriter*> writers_;
  std::vector<Source> sources_;
  std::vector<Event> events_;
  std::vector<std::string> digits_;
  std::vector<WaveValue> shown_;
  std::size_t shown_count_ = 0;
  Cycles earliest_ = 0;  // what is reported of a cycle before this one is put here
  Cycles end_ = 0;       // past the last change
};

}  // namespace ringvp::traces
