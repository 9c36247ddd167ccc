#include "platform/simulation/acquisition/leakage_checks.h"

#include <algorithm>
#include <cmath>

#include "platform/base/input_error.h"
#include "platform/chip/chip.h"
#include "platform/design/components.h"
#include "traces/leakage/threshold.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kMostInstructions = 1 << 26;  // 512 MiB of addresses
// The first of the two instructions on a wire may lie so far before the cycles that are tested.
constexpr Cycles kLookBack = 1 << 20;

bool is_driven_by_the_cpu(const std::string& name) {
  return name == component::kCpu || name == component::kRam || name == component::kFlash;
}

std::optional<unsigned> group_of(const Execution& execution) {
  const auto found = execution.attachments.find("group");
  if (found == execution.attachments.end()) return std::nullopt;
  const std::vector<std::uint8_t>& bytes = found->second;
  if (bytes.empty() || bytes[0] > 1 ||
      std::any_of(bytes.begin() + 1, bytes.end(), [](std::uint8_t byte) { return byte != 0; })) {
    return std::nullopt;
  }
  return bytes[0];
}

}  // namespace

LeakageChecks::LeakageChecks(Simulation& simulation, const AcquisitionPlan& plan, Checks checks)
    : simulation_(simulation),
      plan_(plan),
      checks_(checks),
      parts_(plan.components.size()),
      wires_(simulation.core(), simulation.costs().tariff, plan.sampling.from) {
  if (checks.secrets != Checks::Secrets::no) secrets_.emplace(simulation, plan.region);
  simulation.add(*this);
}

void LeakageChecks::follow(bool on) {
  if (std::exchange(following_, on) != on) simulation_.observe_trails(on);
}

void LeakageChecks::region_began(const std::string& name) {
  if (name != plan_.region || ended_ == plan_.count) return;
  began_ = simulation_.now();
  follow(checks_.flow || (checks_.power && ended_ == 0));
}

void LeakageChecks::region_ended(const std::string& name, const traces::Activity& /*spent*/) {
  if (name != plan_.region || ended_ == plan_.count) return;
  follow(false);
  flow_.end();
  ++ended_;
}

void LeakageChecks::region_dropped(const std::string& name) {
  if (name != plan_.region) return;
  follow(false);
  flow_.drop();
  if (ended_ == 0) wires_.forget_instructions();
}

void LeakageChecks::retired(const models::Retired& retired) {
  const Cycles cycle = retired.start - began_;
  if (notes_instructions() && cycle + kLookBack > plan_.sampling.from &&
      cycle < plan_.sampling.to) {
    Chip& chip = simulation_.chip();
    const auto following = chip.memory_from(retired.pc + models::length_of(retired.bits));
    std::uint32_t bits = 0;
    std::ranges::copy(following.first(std::min(following.size(), sizeof bits)),
                      bytes_of(bits).begin());
    wires_.note(retired, cycle,
                retired.access && !chip.memory_from(retired.access->address).empty(), bits);
  }
  if (follows_flow(retired.in_interrupt))
    flow_.step({retired.pc, retired.access ? retired.access->address : 0});
}

bool LeakageChecks::follows_flow(bool in_interrupt) const {
  if (!following_ || !checks_.flow || in_interrupt) return false;
  if (flow_.instructions() >= kMostInstructions) {
    throw InputError("the flow check follows at most {} instructions in an execution of '{}'",
                     kMostInstructions, plan_.region);
  }
  return true;
}

std::vector<LeakageChecks::FlowStep> LeakageChecks::flow_steps_of(const models::RunSteps& run) {
  std::vector<FlowStep> steps;
  for (const models::BlockStep& step : run.steps) {
    steps.push_back({step.pc(), step.instruction.immediate,
                     models::accesses_memory(step.instruction.op) ? ~0U : 0});
  }
  return steps;
}

void LeakageChecks::ran(const models::Trail& trail) {
  if (!follows_flow(trail.in_interrupt)) return;
  runs_.read(trail, [&](const std::vector<FlowStep>& steps, std::size_t index) {
    const models::WireLog::Operands* operands = trail.log.operands() + index;
    for (const auto [pc, offset, mask] : steps)
      flow_.step({pc, (operands++->port_a + offset) & mask});
  });
}

std::optional<std::string> LeakageChecks::objection(const Execution& next) const {
  if (!checks_.need_groups() || group_of(next)) return std::nullopt;
  if (next.attachments.contains("group")) return "has a 'group' that is neither 0 nor 1";
  return "has no attachment 'group', which the timing and power checks need; attach a byte that "
         "is 0 or 1 at random, with ringvp_attach, or choose other checks with --check";
}

void LeakageChecks::take(const Execution& execution) {
  const std::optional<unsigned> group = group_of(execution);
  if (!group) return;
  ++group_sizes_[*group];
  timing_.add(*group, execution.cycles - execution.interrupt_cycles);
  if (!checks_.power) return;
  total_.add(*group, execution.trace.total);
  for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i].add(*group, execution.trace.parts[i]);
  wires_.add(*group, execution.wires);
}

void LeakageChecks::name_wires(PowerVerdict& verdict, std::vector<std::size_t> samples) const {
  // A loop repeats its transitions, so more samples are looked at than transitions are named.
  constexpr std::size_t kMostSamples = 1000;
  std::ranges::stable_sort(samples, std::greater(),
                           [&](std::size_t sample) { return std::abs(verdict.t[sample]); });
  samples.resize(std::min(samples.size(), kMostSamples));
  const Cycles window = plan_.sampling.window;
  for (const std::size_t sample : samples) {
    const double t = verdict.t[sample];
    for (const LeakingWires::Transition& found :
         wires_.explain(plan_.sampling.from + sample * window, window, t > 0 ? 0 : 1)) {
      const auto is_known = [&](const auto& known) { return known.is_between_the_same(found); };
      if (std::ranges::any_of(verdict.transitions, is_known)) continue;
      verdict.transitions.push_back({found, std::abs(t)});
      if (verdict.transitions.size() == PowerVerdict::kMostTransitions) return;
    }
  }
}

PowerVerdict LeakageChecks::power() const {
  PowerVerdict verdict{total_.t()};
  verdict.threshold = traces::t_threshold(verdict.t.size(), group_sizes_[0] + group_sizes_[1]);
  verdict.max_t_cycle = plan_.sampling.from;
  std::vector<PowerVerdict::Source>& sources = verdict.sources;
  for (const std::size_t index : plan_.components)
    sources.push_back({simulation_.costs().tariff.components[index].name});
  std::vector<std::size_t> of_the_cpu;
  for (std::size_t sample = 0; sample < verdict.t.size(); ++sample) {
    const double t = std::abs(verdict.t[sample]);
    const auto note = [&](auto& record) {
      if (t <= record.max_t) return;
      record.max_t = t;
      record.max_t_cycle = plan_.sampling.from + sample * plan_.sampling.window;
    };
    note(verdict);
    if (t <= verdict.threshold) continue;
    const auto culprit = std::ranges::max_element(parts_, {}, [&](const traces::GroupMeans& part) {
      return part.difference(sample) * verdict.t[sample];
    });
    PowerVerdict::Source& source = sources[culprit - parts_.begin()];
    if (is_driven_by_the_cpu(source.component)) of_the_cpu.push_back(sample);
    ++source.samples;
    note(source);
  }
  std::erase_if(sources, [](const auto& source) { return source.samples == 0; });
  std::ranges::stable_sort(sources, std::greater(), &PowerVerdict::Source::max_t);
  for (PowerVerdict::Source& source : sources) {
    if (is_driven_by_the_cpu(source.component)) source.pc = wires_.pc_at(source.max_t_cycle);
  }
  name_wires(verdict, std::move(of_the_cpu));
  return verdict;
}

}  // namespace ringvp::platform
