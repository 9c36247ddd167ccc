#include "traces/energy.h"

#include <algorithm>

namespace ringvp::traces {
namespace {

template <typename Combine>
void combine(Activity& into, const Activity& other, Combine with) {
  into.cycles = with(into.cycles, other.cycles);
  into.core_cycles = with(into.core_cycles, other.core_cycles);
  into.interrupt_cycles = with(into.interrupt_cycles, other.interrupt_cycles);
  into.instructions = with(into.instructions, other.instructions);
  std::ranges::transform(into.off_cycles, other.off_cycles, into.off_cycles.begin(), with);
  into.counts.resize(other.counts.size());
  std::ranges::transform(into.counts, other.counts, into.counts.begin(), with);
}

}  // namespace

std::optional<std::size_t> Tariff::find(std::string_view component) const {
  const auto found = std::ranges::find(components, component, &Component::name);
  if (found == components.end()) return std::nullopt;
  return found - components.begin();
}

double Tariff::idle_pj_per_cycle(std::size_t component, DomainsOff off) const {
  const Component& own = components[component];
  if (off[index_of(own.domain)]) return 0;
  double leakage_uw = own.leakage_uw;
  for (std::size_t i = 0; gating && component == gating->payer && i < components.size(); ++i) {
    if (off[index_of(components[i].domain)])
      leakage_uw += gating->off_fraction * components[i].leakage_uw;
  }
  return leakage_uw / clock_mhz + own.idle_clock_pj;
}

double Tariff::idle_uw(DomainsOff off) const {
  double pj = 0;
  for (std::size_t i = 0; i < components.size(); ++i) pj += idle_pj_per_cycle(i, off);
  return pj * clock_mhz;
}

void Activity::read_counts(const Tariff& tariff) {
  std::size_t size = 0;
  for (const Tariff::OfProbe& priced : tariff.probes) size += priced.signal_pj.size() + 1;
  counts.resize(size);
  auto next = counts.begin();
  for (const Tariff::OfProbe& priced : tariff.probes) {
    for (const std::uint64_t count : priced.probe->counts()) *next++ = count;
    *next++ = priced.probe->clocked_cycles();
  }
}

Activity& Activity::operator+=(const Activity& more) {
  combine(*this, more, std::plus());
  return *this;
}

Activity& Activity::operator-=(const Activity& earlier) {
  combine(*this, earlier, std::minus());
  return *this;
}

Energy price(const Tariff& tariff, const Activity& activity) {
  Energy energy{.components = std::vector<Energy::Part>(tariff.components.size())};
  auto count = activity.counts.begin();
  for (const Tariff::OfProbe& priced : tariff.probes) {
    const auto spend = [&](std::size_t payer, double pj) {
      energy.components[payer].dynamic_nj += pj / 1000;
      if (priced.is_datapath) energy.core_nj += pj / 1000;
    };
    for (std::size_t i = 0; i < priced.signal_pj.size(); ++i, ++count) {
      const std::size_t payer = priced.payer(i);
      spend(payer, static_cast<double>(*count) * priced.signal_pj[i]);
      if (priced.probe->signals()[i].is_wire()) {
        energy.components[payer].toggles += *count;
      } else if (priced.probe->signals()[i].is_access()) {
        energy.components[payer].busy_cycles += *count * tariff.components[payer].cycles_per_access;
      }
    }
    spend(priced.owner, static_cast<double>(*count) * priced.clock_pj);
    energy.components[priced.owner].busy_cycles += *count++;
  }

  for (std::size_t i = 0; i < tariff.components.size(); ++i) {
    const Component& component = tariff.components[i];
    Energy::Part& part = energy.components[i];
    if (component.busy_with_datapaths) part.busy_cycles += activity.core_cycles;
    part.busy_cycles = std::min(part.busy_cycles, activity.cycles);
    const Cycles off = activity.off_cycles[index_of(component.domain)];
    const auto on = static_cast<double>(activity.cycles - off);
    part.dynamic_nj += component.idle_clock_pj * on / 1000;
    part.static_nj += component.leakage_uw * on / tariff.clock_mhz / 1000;
    if (off != 0) {
      energy.components[tariff.gating->payer].static_nj +=
          tariff.gating->off_fraction * component.leakage_uw * static_cast<double>(off) /
          tariff.clock_mhz / 1000;
    }
    if (!component.in_core()) continue;
    energy.core_nj +=
        tariff.idle_pj_per_cycle(i) * static_cast<double>(activity.core_cycles) / 1000;
  }
  for (const Energy::Part& part : energy.components) {
    energy.total.toggles += part.toggles;
    energy.total.dynamic_nj += part.dynamic_nj;
    energy.total.static_nj += part.static_nj;
  }
  return energy;
}

}  // namespace ringvp::traces
