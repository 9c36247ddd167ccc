#include "models/cpu/run_prices.h"

namespace ringvp::models {
namespace {

// The cycle in which a taken branch's ports turn to the instruction that it drops.
Cycles dropped_at(const BlockStep& branch) {
  return branch.cycles + branch.fetch_cycles + branch.work_cycles + timing::kTakenBranchExtra - 1;
}

std::uint32_t reads_before(const BlockStep& step) {
  return step.counts.basic.ram_reads + step.counts.basic.flash_reads;
}

}  // namespace

void WirePrices::set(CpuProbe probe, std::size_t signal, std::uint64_t price) {
  if (probe == CpuProbe::core && signal >= kFirstPhase) {
    phases[signal - kFirstPhase] = price;
  } else {
    wires[std::ranges::find(kWires, probe, &WireSpec::probe) - kWires.begin() + signal] = price;
  }
}

void for_each_fixed_cost(const RunSteps& run, const WirePrices& prices, CpuVariant variant,
                         const FixedCost& visit) {
  for (std::size_t i = 0; i < run.steps.size(); ++i) {
    const BlockStep& step = run.steps[i];
    const BlockStep& next = (&step)[1];
    const Op op = step.instruction.op;
    const Cycles issued = step.cycles + step.fetch_cycles;
    const bool is_taken = run.ends_taken && i + 1 == run.steps.size();
    const auto count = [&](Wire wire, Cycles cycle, unsigned amount) {
      if (amount != 0) visit(i, kWires[index_of(wire)].probe, cycle, prices[wire] * amount);
    };

    visit(i, CpuProbe::core, issued, prices.of_fetch(step.fetched, step.fetch()));
    count(Wire::compressed, issued, length_of(step.bits) == 2 ? 1 : 0);
    for (std::size_t p = 0; p < kPhases.size(); ++p) {
      const Phase& phase = kPhases[p];
      if (phase.of != energy_class_of(op) && !(is_taken && phase.of == EnergyClass::taken_branch))
        continue;
      for (unsigned cycle = 0; cycle < phase.cycles_in(variant); ++cycle)
        visit(i, CpuProbe::core, issued + phase.first + cycle, prices.phases[p]);
    }
    if (is_taken)
      visit(i, CpuProbe::core, dropped_at(step), prices.of_fetch(step.fetch(), run.last_fetch()));

    const unsigned loads = effect_of(op) == Effect::load ? 1 : 0;
    count(step.loads_from_flash() ? Wire::flash_reads : Wire::ram_reads, step.cycles, loads);
    count(Wire::ram_writes, step.cycles, is_store(op) ? 1 : 0);
    const Wire fetches = step.is_in_flash ? Wire::flash_reads : Wire::ram_reads;
    const unsigned late = reads_before(next) - reads_before(step) - loads - step.early_fetches;
    count(fetches, step.cycles, step.early_fetches);
    count(fetches, (is_taken ? run.cycles() : next.cycles) - 1,
          late + (is_taken ? step.taken_fetches : 0));
  }
}

void for_each_data_cost(const RunSteps& run, Grain grain, const DataCostVisit& visit) {
  using enum LogCosts::Row;
  for (std::size_t i = 0; i < run.steps.size(); ++i) {
    const BlockStep& step = run.steps[i];
    const Instruction& instruction = step.instruction;
    const auto pay = [&](LogCosts::Row row, Cycles cycle, std::size_t entry) {
      visit(i, row == ram_pins || row == overwritten_word ? CpuProbe::ram : CpuProbe::core, cycle,
            {static_cast<std::uint16_t>(row * LogCosts::kRowLength + entry), row >= memory_data});
    };
    const Cycles issued = step.cycles + step.fetch_cycles, end = issued + step.work_cycles;
    if (grain == Grain::by_step && instruction.rd != 0) {
      pay(first_three, issued, i);
    } else {
      const bool at_once = has_result(instruction) && step.work_cycles == 1;
      pay(at_once ? first_two : operands, issued, i);
      if (has_result(instruction) && !at_once) pay(result, end - 1, i);
      if (instruction.rd != 0) pay(overwritten_register, end, i);
    }
    for (unsigned left = step.multiplicand_cycles; left != 0; --left)
      pay(multiplicand, end - left, i);
    if (run.ends_taken && i + 1 == run.steps.size()) pay(operands, dropped_at(step), i + 1);

    if (!accesses_memory(instruction.op)) continue;
    if (is_store(instruction.op)) pay(overwritten_word, step.cycles, i);
    if (grain == Grain::by_step) {
      pay(whole_access, step.cycles, step.accesses);
    } else {
      pay(memory_data, step.cycles + (is_store(instruction.op) ? 0 : 1), step.accesses);
      pay(ram_pins, step.cycles, step.accesses);
    }
  }
}

TrailPricer::TrailPricer(const Trail& trail, const WirePrices& prices, LogCosts& room)
    : prices_(prices), costs_(room.values.data()), fetched_(trail.fetched) {
  std::array<std::uint32_t, kWires.size()> of_wires;
  std::ranges::copy(prices.wires, of_wires.begin());
  if (!trail.variant.single_cycle_multiplier) of_wires[index_of(Wire::partial_products)] = 0;
  price_log(trail.log, trail.issues, trail.accesses, of_wires.data(), room);
}

}  // namespace ringvp::models
