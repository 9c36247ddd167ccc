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
  into.counts.resize(other.counts.size());
  std::ranges::transform(into.counts, other.counts, into.counts.begin(), with);
}

}  // namespace

std::optional<std::size_t> Tariff::find(std::string_view component) const {
  const auto found = std::ranges::find(components, component, &Component::name);
  if (found == components.end()) return std::nullopt;
  return found - components.begin();
}

double Tariff::idle_uw() const {
  double power = 0;
  for (const Component& part : components)
    power += part.leakage_uw + part.idle_clock_pj * clock_mhz;
  return power;
}

void Activity::read_counts(const Tariff& tariff) {
  counts.clear();
  for (const Tariff::OfProbe& priced : tariff.probes) {
    counts.insert(counts.end(), priced.probe->counts().begin(), priced.probe->counts().end());
    counts.push_back(priced.probe->clocked_cycles());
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

  const auto cycles = static_cast<double>(activity.cycles);
  for (std::size_t i = 0; i < tariff.components.size(); ++i) {
    const Component& component = tariff.components[i];
    Energy::Part& part = energy.components[i];
    if (component.busy_with_datapaths) part.busy_cycles += activity.core_cycles;
    part.busy_cycles = std::min(part.busy_cycles, activity.cycles);
    part.dynamic_nj += component.idle_clock_pj * cycles / 1000;
    part.static_nj = component.leakage_uw * cycles / tariff.clock_mhz / 1000;
    energy.total.toggles += part.toggles;
    energy.total.dynamic_nj += part.dynamic_nj;
    energy.total.static_nj += part.static_nj;
    if (!component.in_core) continue;
    energy.core_nj +=
        tariff.idle_pj_per_cycle(i) * static_cast<double>(activity.core_cycles) / 1000;
  }
  return energy;
}

}  // namespace ringvp::traces
