#include "platform/simulation/acquisition/leakage_checks.h"

#include <algorithm>
#include <cmath>

#include "platform/base/input_error.h"
#include "platform/design/components.h"
#include "traces/leakage/threshold.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kMostInstructions = 1 << 26;  // 512 MiB of addresses
constexpr std::size_t kMostLandmarks = 1 << 23;

}  // namespace

LeakageChecks::LeakageChecks(Simulation& simulation, const AcquisitionPlan& plan, Checks checks)
    : simulation_(simulation),
      plan_(plan),
      checks_(checks),
      parts_(plan.components.size()),
      maps_execution_(checks.power) {
  simulation.add(*this);
}

void LeakageChecks::follow(bool on) {
  if (std::exchange(following_, on) != on) simulation_.observe_instructions(on);
}

void LeakageChecks::region_began(const std::string& name) {
  if (name != plan_.region) return;
  began_ = simulation_.now();
  follow(checks_.flow || maps_execution_);
}

void LeakageChecks::region_ended(const std::string& name, const traces::Activity& /*spent*/) {
  if (name != plan_.region) return;
  follow(false);
  flow_.end();
  maps_execution_ = false;
}

void LeakageChecks::region_dropped(const std::string& name) {
  if (name != plan_.region) return;
  follow(false);
  flow_.drop();
  if (maps_execution_) landmarks_.clear();
}

void LeakageChecks::retired(const models::Retired& retired) {
  if (!following_) return;
  const Cycles cycle = retired.start - began_;
  if (maps_execution_ && cycle + retired.cycles > plan_.sampling.from &&
      cycle < plan_.sampling.to && landmarks_.size() < kMostLandmarks) {
    landmarks_.push_back({cycle, retired.pc});
  }
  if (!checks_.flow || retired.in_interrupt) return;
  if (flow_.instructions() == kMostInstructions) {
    throw InputError("the flow check follows at most {} instructions in an execution of '{}'",
                     kMostInstructions, plan_.region);
  }
  flow_.step({retired.pc, retired.access ? retired.access->address : 0});
}

std::optional<std::string> LeakageChecks::objection(const Execution& next) const {
  if (!checks_.need_groups()) return std::nullopt;
  const auto group = next.attachments.find("group");
  if (group == next.attachments.end()) {
    return "has no attachment 'group', which the timing and power checks need; attach a byte that "
           "is 0 or 1 at random, with ringvp_attach";
  }
  const std::vector<std::uint8_t>& bytes = group->second;
  if (bytes.empty() || bytes[0] > 1 ||
      std::any_of(bytes.begin() + 1, bytes.end(), [](std::uint8_t byte) { return byte != 0; })) {
    return "has a 'group' that is neither 0 nor 1";
  }
  return std::nullopt;
}

void LeakageChecks::take(const Execution& execution) {
  if (!checks_.need_groups()) return;
  const unsigned group = execution.attachments.at("group")[0];
  ++group_sizes_[group];
  timing_.add(group, execution.cycles - execution.interrupt_cycles);
  if (!checks_.power) return;
  total_.add(group, execution.trace.total);
  for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i].add(group, execution.trace.parts[i]);
}

std::optional<std::uint32_t> LeakageChecks::pc_at(Cycles cycle) const {
  const auto after = std::ranges::upper_bound(landmarks_, cycle, {}, &Landmark::cycle);
  const bool beyond = after == landmarks_.end() && landmarks_.size() == kMostLandmarks;
  return after == landmarks_.begin() || beyond ? std::nullopt : std::optional(after[-1].pc);
}

PowerVerdict LeakageChecks::power() const {
  PowerVerdict verdict{total_.t()};
  verdict.threshold = traces::t_threshold(verdict.t.size(), group_sizes_[0] + group_sizes_[1]);
  verdict.max_t_cycle = plan_.sampling.from;
  std::vector<PowerVerdict::Source>& sources = verdict.sources;
  for (const std::size_t index : plan_.components)
    sources.push_back({simulation_.costs().tariff.components[index].name});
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
    ++source.samples;
    note(source);
  }
  std::erase_if(sources, [](const auto& source) { return source.samples == 0; });
  std::ranges::stable_sort(sources, std::greater(), &PowerVerdict::Source::max_t);
  for (PowerVerdict::Source& source : sources) {
    if (source.component == component::kCpu || source.component == component::kRam ||
        source.component == component::kFlash)
      source.pc = pc_at(source.max_t_cycle);
  }
  return verdict;
}

}  // namespace ringvp::platform
