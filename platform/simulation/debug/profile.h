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
    std::size_t issues = 0;
    ProfileCost fixed;
    Place last;
    Move move;
  };
  struct Run {
    models::RunIssues issues;
    std::vector<Leg> legs;
    // These two have an entry for each issue. The second sums up what depends on data.
    std::vector<std::pair<Place, ProfileCost>> fixed;
    std::vector<double> spent;
    std::uint64_t count = 0;
  };

  static Move move_by(std::uint32_t pc, std::uint32_t bits, const models::Instruction& instruction,
                      Function function, std::optional<std::uint32_t> next_pc);
  Place place_at(std::uint32_t pc);
  void follow_move(std::uint32_t pc, Function function);
  void book();
  Run run_of(const models::RunSteps& steps);
  void add(const Run& run);

  Simulation& simulation_;
  models::WirePrices prices_;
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
