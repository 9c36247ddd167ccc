#include "platform/simulation/acquisition/leaking_wires.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace ringvp::platform {
namespace {

constexpr std::size_t kMostLandmarks = 1 << 23;

}  // namespace

LeakingWires::LeakingWires(models::Core& core, const traces::Tariff& tariff, Cycles from)
    : from_(from) {
  for (const traces::Tariff::OfProbe& priced : tariff.probes) {
    const bool is_of_core = priced.probe == &core.probe();
    if (!is_of_core && priced.probe != &core.ram_probe()) continue;
    const std::size_t count = is_of_core ? models::kFirstPhase : priced.signal_pj.size();
    for (std::size_t i = 0; i < count; ++i)
      unit_pj_[is_of_core ? i : models::kFirstPhase + i] = priced.signal_pj[i];
  }
}

void LeakingWires::note(const models::Retired& retired, Cycles cycle, bool reaches_memory,
                        std::uint32_t following_bits) {
  if (landmarks_.size() == kMostLandmarks) return;
  const std::uint32_t following = retired.pc + models::length_of(retired.bits);
  const bool drops =
      effect_of(retired.instruction.op) == models::Effect::branch && retired.next_pc != following;
  landmarks_.push_back({cycle,
                        {retired.pc, retired.bits},
                        drops ? std::optional(Executed{following, following_bits}) : std::nullopt,
                        reaches_memory ? retired.access->address : 0,
                        retired.instruction.rd,
                        has_result(retired.instruction),
                        reaches_memory,
                        reaches_memory && retired.access->write});
}

void LeakingWires::add(unsigned group, std::span<const WireCycle> cycles) {
  if (cycles.empty()) return;
  for (const auto& [cycle, amounts] : cycles) {
    if (cycle >= sums_.size()) sums_.resize(cycle + 1);
    Sums& sums = sums_[cycle];
    for (std::size_t i = 0; i < amounts.size(); ++i) {
      sums.of_group[group][i] += amounts[i];
      sums.squares[i] += amounts[i] * amounts[i];
    }
  }
  ++executions_[group];
}

// Gives the difference of the means, or 0 unless Student's t is sure of it.
double LeakingWires::excess(const Sums& sums, std::size_t wire, unsigned group) const {
  constexpr double kSure = 4.5;
  const double ones = executions_[group], others = executions_[1 - group];
  const double mean = sums.of_group[group][wire] / ones;
  const double other_mean = sums.of_group[1 - group][wire] / others;
  const double variance =
      (sums.squares[wire] - ones * mean * mean - others * other_mean * other_mean) /
      (ones + others - 2);
  const double doubt = kSure * std::sqrt(std::max(variance, 0.0) * (1 / ones + 1 / others));
  return mean - other_mean > doubt ? mean - other_mean : 0;
}

const LeakingWires::Landmark* LeakingWires::landmark_at(Cycles cycle) const {
  const auto after = std::ranges::upper_bound(landmarks_, cycle, {}, &Landmark::cycle);
  const bool beyond = after == landmarks_.end() && landmarks_.size() == kMostLandmarks;
  return after == landmarks_.begin() || beyond ? nullptr : &after[-1];
}

std::optional<std::uint32_t> LeakingWires::pc_at(Cycles cycle) const {
  const Landmark* landmark = landmark_at(cycle);
  return landmark == nullptr ? std::nullopt : std::optional(landmark->instruction.pc);
}

std::vector<LeakingWires::Transition> LeakingWires::explain(Cycles first, Cycles count,
                                                            unsigned group) const {
  std::vector<std::tuple<double, models::Wire, Cycles>> culprits;
  for (Cycles cycle = first; cycle < std::min(first + count, from_ + sums_.size()); ++cycle) {
    for (const models::WireSpec& spec : models::kWires) {
      const std::size_t wire = models::index_of(spec.wire);
      const double pj = excess(sums_[cycle - from_], wire, group) * unit_pj_[wire] *
                        WireRecorder::unit_of(spec.wire);
      if (pj > 0) culprits.emplace_back(pj, spec.wire, cycle);
    }
  }
  std::ranges::sort(culprits, std::greater());
  constexpr std::size_t kMostCulprits = 2 * models::kWires.size();
  culprits.resize(std::min(culprits.size(), kMostCulprits));
  std::vector<Transition> transitions;
  for (const auto& [pj, wire, cycle] : culprits) {
    const std::optional<Transition> found = transition_at(wire, cycle);
    if (!found) continue;
    const auto same = std::ranges::find_if(transitions, [&](const Transition& known) {
      return known.cycle == found->cycle && known.is_between_the_same(*found);
    });
    same == transitions.end() ? transitions.push_back(*found) : same->wires.push_back(wire);
  }
  return transitions;
}

std::optional<LeakingWires::Transition> LeakingWires::transition_at(models::Wire wire,
                                                                    Cycles cycle) const {
  using enum models::Wire;
  // A register takes its value in the cycle after its instruction.
  const Landmark* now = landmark_at(wire == overwritten_register ? cycle - 1 : cycle);
  if (now == nullptr) return std::nullopt;
  Transition transition{{wire}, cycle, std::nullopt, now->instruction};
  const bool follows_decoder = wire >= decoded && wire <= partial_products;
  const bool is_last_cycle = now != &landmarks_.back() && now[1].cycle == cycle + 1;
  if (follows_decoder && now->dropped && is_last_cycle)
    return Transition{{wire}, cycle, now->instruction, *now->dropped};

  const auto drove_it = [&](const Landmark& earlier) {
    switch (wire) {
      case result:
        return earlier.has_result;
      case overwritten_register:
        return earlier.rd == now->rd;
      case memory_data:
      case ram_address:
      case ram_data:
        return earlier.accesses;
      case overwritten_word:
        return earlier.stores && earlier.address / 4 == now->address / 4;
      default:
        return follows_decoder || wire == pc || wire == instruction;
    }
  };
  const auto before = std::span(landmarks_.data(), now);
  const auto earlier = std::find_if(before.rbegin(), before.rend(), drove_it);
  if (earlier != before.rend())
    transition.first =
        follows_decoder && earlier->dropped ? *earlier->dropped : earlier->instruction;
  return transition;
}

}  // namespace ringvp::platform
