#include "platform/simulation/debug/profile.h"

#include <algorithm>
#include <cmath>

#include "platform/chip/chip.h"

namespace ringvp::platform {
namespace {

// The ISA names ra and t0 as link registers.
bool is_link(unsigned index) { return index == 1 || index == 5; }

}  // namespace

Profile::Profile(Simulation& simulation)
    : simulation_(simulation),
      runs_([this](const models::RunSteps& steps) { return run_of(steps); },
            [this](const Run& run) { add(run); }) {
  simulation.add(*this);
  simulation.observe_trails(true);
  find_prices();
}

void Profile::find_prices() {
  const std::vector<traces::Tariff::OfProbe>& priced = simulation_.costs().tariff.probes;
  const auto probes = simulation_.core().probes();
  const auto tariff_of = [&](models::CpuProbe probe) -> const traces::Tariff::OfProbe* {
    const auto found =
        std::ranges::find(priced, probes[index_of(probe)], &traces::Tariff::OfProbe::probe);
    return found == priced.end() ? nullptr : &*found;
  };
  clock_pj_ = tariff_of(models::CpuProbe::core)->clock_pj;
  double dearest_pj = 0;
  for (std::size_t i = 0; i < index_of(models::Wire::ram_reads); ++i) {
    const models::CpuProbe probe = models::kWires[i].probe;
    dearest_pj = std::max(dearest_pj, tariff_of(probe)->signal_pj[count_wires(probe, i)]);
  }
  // Accesses may be far dearer than any toggle, and must still fit in 64 bits.
  unit_pj_ = std::max(dearest_pj, 1e-3) / models::TrailPricer::kHighestDataPrice;
  for (const auto probe :
       {models::CpuProbe::core, models::CpuProbe::ram, models::CpuProbe::flash}) {
    const traces::Tariff::OfProbe* own = tariff_of(probe);
    for (std::size_t i = 0; own != nullptr && i < own->signal_pj.size(); ++i)
      prices_.set(probe, i, std::llround(own->signal_pj[i] / unit_pj_));
  }
}

Profile::Move Profile::move_by(std::uint32_t pc, std::uint32_t bits,
                               const models::Instruction& instruction, Function function,
                               std::optional<std::uint32_t> next_pc) {
  using enum Move::Kind;
  if (models::effect_of(instruction.op) == models::Effect::jump && is_link(instruction.rd))
    return {calls, pc + models::length_of(bits)};
  if (instruction.op == models::Op::mret ||
      (instruction.op == models::Op::jalr && is_link(instruction.rs1))) {
    return {returns};
  }
  const bool stays =
      function != nullptr && next_pc && *next_pc - function->address < function->size;
  return {stays ? none : leaves_function};
}

const SourcePlace& Profile::definition_of(Function function) const {
  const auto [known, fresh] = definitions_.try_emplace(function);
  SourcePlace& place = known->second;
  if (fresh && function != nullptr)
    place = simulation_.debug_info().places_of(function->address).back();
  if (place.file.empty()) place.file = "???";
  return place;
}

// Code that is inlined from another file counts for the line that calls it.
Profile::Place Profile::place_at(std::uint32_t pc) {
  const auto [known, fresh] = places_.try_emplace(pc);
  if (!fresh) return known->second;
  const std::vector<SourcePlace> places = simulation_.debug_info().places_of(pc);
  const Function function = simulation_.program().function_at(pc);
  const SourcePlace& definition = definition_of(function);
  const auto own = std::ranges::find(places, definition.file, &SourcePlace::file);
  return known->second = {function, (own == places.end() ? definition : *own).line};
}

void Profile::follow_move(std::uint32_t pc, Function function) {
  if (move_.kind != Move::Kind::none)
    graph_.follow(std::exchange(move_, {}), place_, pc, function, total_);
}

void Profile::book() {
  const traces::Activity activity = simulation_.activity();
  const double nanojoules = traces::price(simulation_.costs().tariff, activity).total.energy_nj();
  const ProfileCost now{activity.cycles, activity.instructions, nanojoules * 1000};
  lines_[place_].add(now, total_);
  total_ = now;
}

void Profile::reached(std::uint32_t pc) {
  const Place place = place_at(pc);
  if (std::exchange(has_started_, true) &&
      (place != place_ || move_.kind > Move::Kind::leaves_function))
    book();
  follow_move(pc, place.function);
  place_ = place;
}

void Profile::retired(const models::Retired& retired) {
  move_ = move_by(retired.pc, retired.bits, retired.instruction, place_.function, retired.next_pc);
}

void Profile::trapped(const models::Trap& trap) {
  if (move_.kind != Move::Kind::none) reached(trap.pc);
  move_ = {Move::Kind::calls, trap.pc};
}

// A trail does not tell when a working accelerator spends its energy.
bool Profile::allows_blocks(std::uint32_t pc) {
  Chip& chip = simulation_.chip();
  const bool prices = simulation_.workload().activity;
  if (prices && chip.subsystem().schedule().busy(simulation_.now())) return false;
  if (!std::exchange(has_started_, true)) place_ = place_at(pc);
  book();
  const traces::Tariff& tariff = simulation_.costs().tariff;
  traces::DomainsOff off;
  for (std::size_t domain = 0; tariff.gating && domain < traces::kSwitchedDomains; ++domain)
    off[domain] = tariff.gating->probe->value(domain) != 0;
  const double pj_per_cycle = clock_pj_ + tariff.idle_uw(off) / tariff.clock_mhz;
  if (pj_per_cycle != pj_per_cycle_) runs_.retire_all();
  pj_per_cycle_ = pj_per_cycle;
  return true;
}

Profile::Run Profile::run_of(const models::RunSteps& steps) {
  Run run{models::RunOutline(steps)};
  for (const models::BlockStep& step : steps.steps) {
    const Cycles cycles =
        (&step == &steps.steps.back() ? steps.cycles() : (&step)[1].cycles) - step.cycles;
    run.fixed.push_back(
        {place_at(step.pc()), {cycles, 1, pj_per_cycle_ * static_cast<double>(cycles)}});
  }
  for_each_fixed_cost(
      steps, prices_, simulation_.design().cpu,
      [&](std::size_t step, models::CpuProbe /*probe*/, Cycles /*cycle*/, std::uint64_t cost) {
        run.fixed[step].second.picojoules += unit_pj_ * static_cast<double>(cost);
      });
  for_each_data_cost(
      steps, models::Grain::by_step,
      [&](std::size_t step, models::CpuProbe /*probe*/, Cycles /*cycle*/, models::DataCost cost) {
        run.terms.push_back({cost, static_cast<std::uint32_t>(step)});
      });
  for (std::size_t i = 0; i < steps.steps.size(); ++i) {
    const models::BlockStep& step = steps.steps[i];
    const auto& [place, cost] = run.fixed[i];
    if (i == 0 || run.legs.back().move.kind != Move::Kind::none)
      run.legs.push_back({step.pc(), place.function});
    Leg& leg = run.legs.back();
    leg.terms += std::ranges::count(run.terms, i, &Term::step);
    leg.fixed.add(cost);
    leg.last = place;
    leg.move = move_by(step.pc(), step.bits, step.instruction, place.function, steps.next_pc(i));
  }
  return run;
}

void Profile::ran(const models::Trail& trail) {
  models::TrailPricer pricer(trail, prices_, *log_costs_);
  runs_.read(trail, [&](Run& run, std::size_t index) {
    ++run.count;
    auto units = static_cast<std::int64_t>(pricer.enter(run.outline, index));
    run.spent_on_entry += units;
    Term* term = run.terms.data();
    for (const Leg& leg : run.legs) {
      follow_move(leg.pc, leg.function);
      for (const Term* end = term + leg.terms; term != end; ++term) {
        const std::uint32_t cost = pricer[term->cost];
        term->spent += cost;
        units += cost;
      }
      total_.add({leg.fixed.cycles, leg.fixed.instructions,
                  leg.fixed.picojoules + unit_pj_ * static_cast<double>(std::exchange(units, 0))});
      place_ = leg.last;
      move_ = leg.move;
    }
  });
}

void Profile::add(const Run& run) {
  for (const auto& [place, each] : run.fixed) {
    lines_[place].add({run.count * each.cycles, run.count * each.instructions,
                       static_cast<double>(run.count) * each.picojoules});
  }
  const auto spend = [&](std::size_t step, std::uint64_t units) {
    lines_[run.fixed[step].first].picojoules += unit_pj_ * static_cast<double>(units);
  };
  spend(0, run.spent_on_entry);
  for (const Term& term : run.terms) spend(term.step, term.spent);
}

void Profile::was_reset() {
  if (std::exchange(has_started_, false)) book();
  graph_.leave_all(total_);
  move_ = {};
}

void Profile::finished(const Outcome& /*outcome*/) {
  was_reset();
  runs_.retire_all();
}

}  // namespace ringvp::platform
