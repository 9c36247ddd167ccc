#pragma once

#include <future>
#include <optional>

#include "platform/simulation/acquisition/enclosing_regions.h"
#include "platform/simulation/acquisition/region_recording.h"

namespace ringvp::platform {

// Takes executions whose traces have one length, in order, though perhaps on another thread.
class ExecutionSink {
 public:
  virtual ~ExecutionSink() = default;
  // Comes first, with the first execution.
  virtual void prepare(const Execution& /*first*/) {}
  // Why this execution cannot be taken, if so. The run ends before it.
  [[nodiscard]] virtual std::optional<std::string> objection(const Execution& /*next*/) const {
    return std::nullopt;
  }
  virtual void take(const Execution& execution) = 0;
};

struct AcquisitionPlan {
  std::string region;
  std::uint64_t count = 1;
  traces::ComponentSet components;  // none if no power is measured
  traces::Meter::Split split = traces::Meter::Split::none;
  traces::DigitiserSettings sampling;
  std::uint64_t most_samples = 0;
  bool records_wires = false;
  bool second_thread = false;
  std::function<void()> on_execution;
};

// Runs a simulation until a region has finished so many times, and records each execution. Unless
// the plan gives a last cycle, the longest of the first few, the pilot, sets the traces' length.
class Acquisition : public RunObserver {
 public:
  static constexpr std::size_t kPilotExecutions = 16;

  struct Tally {
    std::uint64_t count = 0;
    std::uint64_t samples = 0;   // in a trace
    std::uint64_t padded = 0;    // traces that were too short, and end in zeros
    std::uint64_t overruns = 0;  // traces that were longer than the pilot's, and are cut
    std::uint64_t clipped = 0;   // samples
    Cycles min_cycles = kNever;
    Cycles max_cycles = 0;
  };

  Acquisition(Simulation& simulation, AcquisitionPlan plan);

  // Throws InputError if no execution finished. The sink must outlive the call only.
  Outcome run(ExecutionSink& sink);
  [[nodiscard]] const AcquisitionPlan& plan() const { return plan_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }
  [[nodiscard]] double scale_pj() const { return digitiser_.scale_pj(); }

  void region_began(const std::string& name) override;
  void region_ended(const std::string& name, const traces::Activity& spent) override;
  void region_dropped(const std::string& name) override;
  void attached(const std::string& region, const std::string& name,
                std::span<const std::uint8_t> data) override;
  void tick() override;

 private:
  [[nodiscard]] bool measures() const { return !plan_.components.empty(); }
  void check_length(Cycles cycles) const;
  void stop_waiting(const std::string& why);
  void accept(Execution& execution);
  void end_pilot();
  void deliver(Execution& execution);
  void give_up(const std::string& after);

  Simulation& simulation_;
  AcquisitionPlan plan_;
  traces::Meter meter_;
  traces::Digitiser digitiser_;
  WireRecorder wires_;
  RegionRecording recording_;
  std::optional<EnclosingRegions> enclosing_;  // if the region is a function's
  ExecutionSink* sink_ = nullptr;
  Tally tally_;
  Execution current_;
  std::vector<Execution> pilot_;
  bool piloting_ = true;
  std::uint64_t finished_ = 0, accepted_ = 0;
  Cycles last_finished_at_ = 0;
  bool has_begun_ = false;
  std::uint64_t others_ = 0;  // executions of other regions before that
  std::optional<Exit> refusal_;
  Execution handed_;
  std::future<void> taking_;
};

}  // namespace ringvp::platform
