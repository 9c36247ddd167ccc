#pragma once

#include "platform/simulation/acquisition/acquisition.h"
#include "traces/leakage/flow.h"
#include "traces/leakage/timing.h"
#include "traces/leakage/welch.h"

namespace ringvp::platform {

struct Checks {
  bool timing = false;
  bool flow = false;
  bool power = false;  // the acquisition's meter must split by component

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

  std::vector<double> t;
  double threshold = 0;
  double max_t = 0;  // the greatest magnitude
  Cycles max_t_cycle = 0;
  std::vector<Source> sources;  // the strongest first; none unless it leaks
};

// Feeds the executions of a region to the three leakage tests.
class LeakageChecks : public RunObserver, public ExecutionSink {
 public:
  LeakageChecks(Simulation& simulation, const AcquisitionPlan& plan, Checks checks);

  [[nodiscard]] const std::array<std::uint64_t, 2>& group_sizes() const { return group_sizes_; }
  [[nodiscard]] Checks checks() const { return checks_; }
  [[nodiscard]] const traces::FlowTest& flow() const { return flow_; }
  // These two need two executions in each group.
  [[nodiscard]] traces::TimingTest::Verdict timing() const { return timing_.verdict(); }
  [[nodiscard]] PowerVerdict power() const;

  void region_began(const std::string& name) override;
  void region_ended(const std::string& name, const traces::Activity& spent) override;
  void region_dropped(const std::string& name) override;
  void retired(const models::Retired& retired) override;

  [[nodiscard]] std::optional<std::string> objection(const Execution& next) const override;
  void take(const Execution& execution) override;

 private:
  struct Landmark {
    Cycles cycle;  // from the region's start
    std::uint32_t pc;
  };

  void follow(bool on);
  [[nodiscard]] std::optional<std::uint32_t> pc_at(Cycles cycle) const;

  Simulation& simulation_;
  const AcquisitionPlan& plan_;
  Checks checks_;
  std::array<std::uint64_t, 2> group_sizes_{};
  traces::TimingTest timing_;
  traces::FlowTest flow_;
  traces::WelchTest total_;
  std::vector<traces::GroupMeans> parts_;
  std::vector<Landmark> landmarks_;  // of the first execution
  bool maps_execution_;
  bool following_ = false;
  Cycles began_ = 0;
};

}  // namespace ringvp::platform
