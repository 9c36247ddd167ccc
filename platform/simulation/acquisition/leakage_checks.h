#pragma once

#include "models/cpu/trail.h"
#include "platform/simulation/acquisition/acquisition.h"
#include "platform/simulation/acquisition/leaking_wires.h"
#include "platform/simulation/acquisition/secret_check.h"
#include "traces/leakage/flow.h"
#include "traces/leakage/timing.h"
#include "traces/leakage/welch.h"

namespace ringvp::platform {

struct Checks {
  bool timing = false;
  bool flow = false;
  bool power = false;  // the acquisition's meter must split by component
  // `if_marked` is as `yes` if firmware marks a secret, and else as `no`.
  enum class Secrets { no, if_marked, yes } secrets = Secrets::no;

  [[nodiscard]] bool need_groups() const { return timing || power; }
};

struct PowerVerdict {
  // A leaking sample is put down to the component whose means differ most in it.
  struct Source {
    std::string component;
    std::uint64_t samples = 0;
    double max_t = 0;
    Cycles max_t_cycle = 0;
    std::optional<std::uint32_t> pc;  // then in the first execution, if the CPU or RAM leaks
  };
  struct Transition : LeakingWires::Transition {
    double t;  // of its sample
  };
  static constexpr std::size_t kMostTransitions = 20;

  std::vector<double> t;
  double threshold = 0;
  double max_t = 0;  // the greatest magnitude
  Cycles max_t_cycle = 0;
  // These have the strongest first, and nothing unless it leaks.
  std::vector<Source> sources;
  std::vector<Transition> transitions;  // Each pair of instructions is here once.
};

// Feeds the executions of a region to the leakage tests.
class LeakageChecks : public RunObserver, public ExecutionSink {
 public:
  LeakageChecks(Simulation& simulation, const AcquisitionPlan& plan, Checks checks);

  // They count the executions that have a group.
  [[nodiscard]] const std::array<std::uint64_t, 2>& group_sizes() const { return group_sizes_; }
  [[nodiscard]] Checks checks() const { return checks_; }
  [[nodiscard]] const traces::FlowTest& flow() const { return flow_; }
  [[nodiscard]] const std::optional<SecretCheck>& secrets() const { return secrets_; }
  // These two need two executions in each group.
  [[nodiscard]] traces::TimingTest::Verdict timing() const { return timing_.verdict(); }
  [[nodiscard]] PowerVerdict power() const;

  void region_began(const std::string& name) override;
  void region_ended(const std::string& name, const traces::Activity& spent) override;
  void region_dropped(const std::string& name) override;
  void retired(const models::Retired& retired) override;
  bool allows_blocks(std::uint32_t /*pc*/) override { return !notes_instructions(); }
  void ran(const models::Trail& trail) override;

  [[nodiscard]] std::optional<std::string> objection(const Execution& next) const override;
  void take(const Execution& execution) override;

 private:
  // An address is the first port's value and the offset, masked.
  struct FlowStep {
    std::uint32_t pc, offset, mask;
  };

  void follow(bool on);
  [[nodiscard]] bool notes_instructions() const {
    return following_ && checks_.power && ended_ == 0;
  }
  [[nodiscard]] bool follows_flow(bool in_interrupt) const;
  static std::vector<FlowStep> flow_steps_of(const models::RunSteps& run);
  void name_wires(PowerVerdict& verdict, std::vector<std::size_t> samples) const;

  Simulation& simulation_;
  const AcquisitionPlan& plan_;
  Checks checks_;
  std::array<std::uint64_t, 2> group_sizes_{};
  traces::TimingTest timing_;
  traces::FlowTest flow_;
  models::RunRecords<std::vector<FlowStep>> runs_{flow_steps_of, nullptr};
  traces::WelchTest total_;
  std::vector<traces::GroupMeans> parts_;
  LeakingWires wires_;
  std::optional<SecretCheck> secrets_;
  std::uint64_t ended_ = 0;
  bool following_ = false;
  Cycles began_ = 0;
};

}  // namespace ringvp::platform
