#include "traces/power/meter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ringvp::traces {
namespace {

// A cycle of four times the ceiling still fits a signed sum.
constexpr double kUnitsInCeiling = 1 << 29;

double ceiling_of(const Tariff::OfProbe& priced, const ComponentSet& components) {
  constexpr unsigned kAccessesPerLane = 3;
  const Probe& probe = *priced.probe;
  const unsigned lanes = std::ranges::max(probe.signals(), {}, &Signal::copies).copies;
  double pj = components.contains(priced.owner) ? priced.clock_pj : 0;
  for (std::size_t i = 0; i < probe.signals().size(); ++i) {
    const Signal& signal = probe.signals()[i];
    if (!components.contains(priced.payer(i))) continue;
    pj += priced.signal_pj[i] *
          (signal.is_access() ? kAccessesPerLane * lanes : signal.width * signal.copies);
  }
  return pj;
}

}  // namespace

Meter::Meter(const Tariff& tariff, const ComponentSet& components, Split split)
    : tariff_(tariff), components_(components), channel_of_(tariff.components.size()) {
  if (split == Split::none) channels_.emplace_back();
  for (const std::size_t component : components) {
    if (split == Split::by_component)
      channels_.push_back({component, tariff.components[component].name});
    channel_of_[component] = channels_.size() - 1;
    ceiling_pj_ += tariff.idle_pj_per_cycle(component);
  }
  for (const Tariff::OfProbe& priced : tariff.probes) ceiling_pj_ += ceiling_of(priced, components);
  if (ceiling_pj_ <= 0) ceiling_pj_ = 1;
  unit_pj_ = ceiling_pj_ / kUnitsInCeiling;
  for (const Tariff::OfProbe& priced : tariff.probes) add_source(priced, components);
  readings_.resize(channels_.size());
  find_idle_energies();
}

void Meter::find_idle_energies() {
  for (Channel& channel : channels_) channel.idle_pj = 0;
  for (const std::size_t component : components_)
    channels_[channel_of_[component]].idle_pj += tariff_.idle_pj_per_cycle(component, off_);
}

void Meter::add_source(const Tariff::OfProbe& priced, const ComponentSet& components) {
  const Probe& probe = *priced.probe;
  bool wanted = has_gating() && &probe == tariff_.gating->probe;
  const auto price_of = [&](std::size_t payer, double pj) {
    if (!components.contains(payer)) return Price{};
    wanted = true;
    return Price{channel_of_[payer], static_cast<Units>(std::llround(pj / unit_pj_))};
  };
  Source source{.probe = &probe, .clock = price_of(priced.owner, priced.clock_pj)};
  for (std::size_t i = 0; i < probe.signals().size(); ++i) {
    source.signals.push_back(price_of(priced.payer(i), priced.signal_pj[i]));
  }
  const auto shares_channel = [&](Price price) {
    return price.channel == source.signals[0].channel;
  };
  if (std::ranges::all_of(source.signals, shares_channel)) {
    for (const Price price : source.signals) source.weights.push_back(price.weight);
  }
  if (priced.is_datapath) group_columns(source);
  if (wanted) sources_.push_back(std::move(source));
}

void Meter::group_columns(Source& source) {
  const Probe& probe = *source.probe;
  const auto group_for = [&](std::size_t channel, std::size_t copies) -> Group& {
    for (Group& group : source.groups) {
      if (group.channel == channel && group.copies == copies) return group;
    }
    scratch_.resize(std::max(scratch_.size(), probe.capacity() * copies + Column::kSlack));
    return source.groups.emplace_back(Group{channel, copies});
  };
  for (std::size_t i = 0; i < probe.signals().size(); ++i) {
    const Signal& signal = probe.signals()[i];
    const auto [channel, weight] = source.signals[i];
    if (weight == 0) continue;
    Group& group = group_for(channel, signal.copies);
    if (signal.kind == SignalKind::products) {
      probe.for_each_pair_of_factors(
          i, [&, weight = weight](const std::uint16_t* left, const std::uint16_t* right) {
            group.products.push_back({left, right, weight});
          });
    }
    for (unsigned plane = 0; plane < signal.planes(); ++plane) {
      (signal.is_wire() ? group.wires : group.accesses)
          .push_back({probe.column(i, plane), nullptr, weight});
    }
  }
  if (source.clock.weight != 0) group_for(source.clock.channel, 1).clock = source.clock.weight;
}

void Meter::focus(Cycles from, Cycles to) {
  from_ = from;
  to_ = to;
}

bool Meter::wants(const Probe& probe) const {
  return std::ranges::find(sources_, &probe, &Source::probe) != sources_.end();
}

inline const Meter::Source& Meter::source_of(const Probe& probe) const {
  return *std::ranges::find(sources_, &probe, &Source::probe);
}

inline bool Meter::in_focus(Cycles first, Cycles count) const {
  const Cycles offset = first - std::min(first, opened_);
  return offset < to_ && offset + count > from_;
}

void Meter::Readings::make_room(std::size_t count) {
  if (count + Column::kSlack > units.size()) units.resize(2 * count + Column::kSlack);
}

inline Units* Meter::reserve(std::size_t channel, Cycles first, std::size_t count) {
  Readings& readings = readings_[channel];
  const std::size_t place = first - std::min(first, base_);
  readings.used = std::max(readings.used, place + count);
  readings.make_room(readings.used);
  return &readings.units[place];
}

void Meter::chunk(const Probe& probe, Cycles first, std::size_t count) {
  if (!in_focus(first, count)) return;
  for (const Group& group : source_of(probe).groups) {
    add_energy({group.wires, group.products, group.accesses, group.copies}, group.clock, count,
               reserve(group.channel, first, count), scratch_.data());
  }
}

void Meter::change(const Probe& probe, std::size_t signal, Cycles at, std::uint32_t value,
                   unsigned amount) {
  if (has_gating() && &probe == tariff_.gating->probe && signal < kSwitchedDomains)
    return switches_.push_back({at, signal, value != 0});
  if (!in_focus(at, 1)) return;
  const auto [channel, weight] = source_of(probe).signals[signal];
  *reserve(channel, at, 1) += weight * amount;
}

void Meter::clocked(const Probe& probe, Cycles first, Cycles count) {
  const auto [channel, weight] = source_of(probe).clock;
  if (weight == 0 || !in_focus(first, count)) return;
  for (Units& reading : std::span(reserve(channel, first, count), count)) reading += weight;
}

bool Meter::takes_sums(const Probe& probe) const { return !source_of(probe).weights.empty(); }

ProbeListener::Sums Meter::sums(const Probe& probe, Cycles first, Cycles count) {
  if (!in_focus(first, count)) return {};
  const Source& source = source_of(probe);
  return {source.weights, reserve(source.signals[0].channel, first, count)};
}

void Meter::open(Cycles first) {
  opened_ = base_ = first;
  sink_->open(first);
  switches_.clear();
  for (std::size_t domain = 0; has_gating() && domain < kSwitchedDomains; ++domain)
    switches_.push_back({first, domain, tariff_.gating->probe->value(domain) != 0});
}

void Meter::settle(Cycles before) {
  for (; !switches_.empty() && switches_.front().at < before; switches_.pop_front()) {
    const auto [at, domain, off] = switches_.front();
    hand_over(at);
    off_[domain] = off;
    find_idle_energies();
    sink_->switched();
  }
  hand_over(before);
}

void Meter::hand_over(Cycles before) {
  if (before <= base_) return;
  const std::size_t used = std::ranges::max_element(readings_, {}, &Readings::used)->used;
  const std::size_t active = std::min<Cycles>(before - base_, used);
  if (active != 0) {
    settled_.assign(readings_.size(), nullptr);
    for (std::size_t i = 0; i < readings_.size(); ++i) {
      if (readings_[i].used == 0) continue;
      readings_[i].make_room(active);
      settled_[i] = readings_[i].units.data();
    }
    sink_->active(settled_, active);
    for (Readings& readings : readings_) {
      Units* const first = readings.units.data();
      Units* const end = first + readings.used;
      const std::size_t taken = std::min(active, readings.used);
      std::fill(std::copy(first + taken, end, first), end, 0);
      readings.used -= taken;
    }
  }
  if (before > base_ + active) sink_->idle(before - base_ - active);
  base_ = before;
}

void Meter::close(Cycles end) {
  // What was counted ahead of time belongs to the stretch in the report, so it does here.
  const std::size_t length = end - std::min(end, base_);
  for (auto& [units, used] : readings_) {
    for (; used > length; --used) {
      const Units early = std::exchange(units[used - 1], 0);
      if (length != 0) units[length - 1] += early;
    }
  }
  settle(end);
  sink_->close();
}

}  // namespace ringvp::traces
