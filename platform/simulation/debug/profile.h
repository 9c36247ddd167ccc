#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "models/cpu/run_prices.h"
#include "platform/simulation/debug/call_graph.h"
#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// Charges all that the chip does to the line and the function that the CPU is in, and to the calls
// above it. Trails are priced instruction by instruction, and all else from the chip's totals.
class Profile : public RunObserver {
 public:
  using Function = CallGraph::Function;
  using Place = CallGraph::Place;

  explicit Profile(Simulation& simulation);

  // These are for after the run.
  [[nodiscard]] const std::map<Place, ProfileCost>& lines() const { return lines_; }
  [[nodiscard]] const std::vector<CallGraph::Calls>& calls() const { return graph_.calls(); }
  [[nodiscard]] const ProfileCost& total() const { return total_; }
  [[nodiscard]] const SourcePlace& definition_of(Function function) const;

  void reached(std::uint32_t pc) override;
  void retired(const models::Retired& retired) override;
  bool allows_blocks(std::uint32_t pc) override;
  void ran(const models::Trail& trail) override;
  void trapped(const models::Trap& trap) override;
  void was_reset() override;
  void finished(const Outcome& outcome) override;

 private:
  using Move = CallGraph::Move;

  // This is a part of a run within one function.
  struct Leg {
    std::uint32_t pc;
    Function function;
    std::size_t terms = 0;
    ProfileCost fixed;
    Place last;
    Move move;
  };
  // This sums up one of a step's costs that depend on data.
  struct Term {
    models::DataCost cost;
    std::uint32_t step;
    std::uint64_t spent = 0;
  };
  struct Run {
    models::RunOutline outline;
    std::vector<Leg> legs;
    std::vector<std::pair<Place, ProfileCost>> fixed;  // by step
    std::vector<Term> terms;
    std::uint64_t count = 0, spent_on_entry = 0;
  };

  static Move move_by(std::uint32_t pc, std::uint32_t bits, const models::Instruction& instruction,
                      Function function, std::optional<std::uint32_t> next_pc);
  void find_prices();
  Place place_at(std::uint32_t pc);
  void follow_move(std::uint32_t pc, Function function);
  void book();
  Run run_of(const models::RunSteps& steps);
  void add(const Run& run);

  Simulation& simulation_;
  double unit_pj_ = 1;
  models::WirePrices prices_;
  std::unique_ptr<models::LogCosts> log_costs_ = std::make_unique<models::LogCosts>();
  double clock_pj_ = 0;
  double pj_per_cycle_ = 0;  // whatever the CPU executes
  models::RunRecords<Run> runs_;
  CallGraph graph_;
  std::map<Place, ProfileCost> lines_;
  bool has_started_ = false;
  Place place_;  // of the latest instruction
  Move move_;
  ProfileCost total_;
  std::unordered_map<std::uint32_t, Place> places_;
  mutable std::map<Function, SourcePlace> definitions_;
};

}  // namespace ringvp::platform
