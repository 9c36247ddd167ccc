#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "traces/energy.h"
#include "traces/power/kernels.h"
#include "traces/recording/instrument.h"

namespace ringvp::traces {

// Takes a meter's readings, in time order and without gaps within a stretch.
class EnergySink {
 public:
  virtual ~EnergySink() = default;
  virtual void open(Cycles first) = 0;
  // Each channel gives the next cycles' energy above its idle one, or null for none.
  virtual void active(std::span<const Units* const> channels, std::size_t cycles) = 0;
  // Nothing happened in the next cycles.
  virtual void idle(Cycles cycles) = 0;
  // A domain was switched, so the meter's channels have other idle energies from here on.
  virtual void switched() {}
  virtual void close() = 0;
};

// Prices each cycle's activity with the tariff that prices the report.
class Meter : public Instrument {
 public:
  struct Channel {
    std::optional<std::size_t> component;  // none for the sum of all that are measured
    std::string name;
    double idle_pj = 0;  // in every cycle, at present
  };
  enum class Split { none, by_component };

  Meter(const Tariff& tariff, const ComponentSet& components, Split split);

  [[nodiscard]] const std::vector<Channel>& channels() const { return channels_; }
  [[nodiscard]] bool has_gating() const { return tariff_.gating.has_value(); }
  [[nodiscard]] DomainsOff domains_off() const { return off_; }
  // What a cycle would cost if every wire toggled and every memory port were busy.
  [[nodiscard]] double ceiling_pj() const { return ceiling_pj_; }
  [[nodiscard]] double unit_pj() const { return unit_pj_; }

  void connect(EnergySink& sink) { sink_ = &sink; }
  // Saves work: readings outside these cycles of a stretch may then be too low.
  void focus(Cycles from, Cycles to);

  [[nodiscard]] bool wants(const Probe& probe) const override;
  void open(Cycles first) override;
  void settle(Cycles before) override;
  void close(Cycles end) override;
  void chunk(const Probe& probe, Cycles first, std::size_t count) override;
  void change(const Probe& probe, std::size_t signal, Cycles at, std::uint32_t value,
              unsigned amount) override;
  void clocked(const Probe& probe, Cycles first, Cycles count) override;
  [[nodiscard]] bool takes_sums(const Probe& probe) const override;
  Sums sums(const Probe& probe, Cycles first, Cycles count) override;

 private:
  struct Price {
    std::size_t channel = 0;
    Units weight = 0;
  };
  struct Group {
    std::size_t channel, copies;
    std::vector<WeightedColumn> wires, products, accesses;
    Units clock = 0;
  };
  struct Source {
    const Probe* probe;
    std::vector<Price> signals;
    Price clock;
    std::vector<Group> groups;   // of a datapath
    std::vector<Units> weights;  // of the signals, if they all share a channel
  };
  struct Switch {
    Cycles at;
    std::size_t domain;
    bool off;
  };
  struct Readings {
    std::vector<Units> units;
    std::size_t used = 0;  // those past these are 0

    void make_room(std::size_t count);
  };

  void add_source(const Tariff::OfProbe& priced, const ComponentSet& components);
  void find_idle_energies();
  void hand_over(Cycles before);
  void group_columns(Source& source);
  [[nodiscard]] const Source& source_of(const Probe& probe) const;
  [[nodiscard]] bool in_focus(Cycles first, Cycles count) const;
  // A channel's readings, made to hold `count` from cycle `first` on. What is reported of a cycle
  // before the stretch counts from its start.
  Units* reserve(std::size_t channel, Cycles first, std::size_t count);

  const Tariff& tariff_;
  ComponentSet components_;
  std::vector<Channel> channels_;
  std::vector<std::size_t> channel_of_;  // for each component
  double ceiling_pj_ = 0;
  double unit_pj_ = 1;
  std::vector<Source> sources_;
  EnergySink* sink_ = nullptr;
  Cycles from_ = 0;
  Cycles to_ = kNever;

  DomainsOff off_;
  std::deque<Switch> switches_;  // that are not yet settled
  Cycles opened_ = 0;
  Cycles base_ = 0;  // the cycle of the first reading
  std::vector<Readings> readings_;
  std::vector<const Units*> settled_;  // for each channel
  std::vector<Units> scratch_;
};

}  // namespace ringvp::traces
