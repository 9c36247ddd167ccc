#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "models/cpu/trail.h"
#include "platform/simulation/host/source_map.h"
#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// Counts how often each line and each function of the firmware's source runs.
class Coverage : public RunObserver {
 public:
  // Throws InputError if the firmware has no line numbers.
  explicit Coverage(Simulation& simulation);

  // Both are for after the run.
  [[nodiscard]] std::string lcov_text() const;
  [[nodiscard]] std::string summary() const;

  void retired(const models::Retired& retired) override;
  void ran(const models::Trail& trail) override;
  void finished(const Outcome& outcome) override;
  void trapped(const models::Trap& trap) override;
  bool rescues(const Exit& exit) override;

 private:
  struct Visits {
    std::uint64_t all = 0;
    std::uint64_t by_loops = 0;  // A function may start with a loop, whose turns are no calls.
  };
  struct Run {
    std::uint64_t count = 0;
    std::vector<std::uint32_t> instructions, loops;  // their addresses
  };

  [[nodiscard]] bool loops_to_entry(std::uint32_t pc, const models::Instruction& instruction,
                                    std::uint32_t next_pc) const;
  [[nodiscard]] Run run_of(const models::RunSteps& steps) const;
  void add(const Run& run);
  [[nodiscard]] Visits visits_at(std::uint32_t address) const;
  [[nodiscard]] std::uint64_t runs_of(const std::vector<std::uint32_t>& line) const;
  [[nodiscard]] std::uint64_t calls_of(const SourceFileMap::Function& function) const;

  Simulation& simulation_;
  std::map<std::string, SourceFileMap> files_;
  std::size_t absent_files_ = 0;
  std::unordered_map<std::uint32_t, Visits> visits_;
  models::RunRecords<Run> runs_;
};

}  // namespace ringvp::platform
