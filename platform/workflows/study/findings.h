#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "platform/workflows/study/results_csv.h"
#include "platform/workflows/study/study_run.h"

namespace ringvp::platform {

// Which points are feasible and which are on the front. Rows are read from the journal one at a
// time, once to judge them and once to write them, so memory does not grow with their size.
class Findings {
 public:
  explicit Findings(const StudyRun& run);

  // results.json, results.csv and report.html.
  void write(const std::filesystem::path& folder);
  // The terminal shows what each requirement removed, and the front.
  [[nodiscard]] std::string summary() const;

 private:
  struct Removal {
    std::string field;
    std::string text;
    std::size_t points = 0;
  };
  struct Problem {
    std::size_t points = 0;
    std::string first_reason;
  };

  [[nodiscard]] json::object full_row(std::size_t index) const;
  [[nodiscard]] json::object heading() const;
  // Positions in `removals_`.
  [[nodiscard]] std::vector<std::size_t> missed_by(const std::vector<Cell>& cells) const;
  [[nodiscard]] std::vector<Removal> listed_removals() const;
  [[nodiscard]] std::string doubts() const;

  const StudyRun& run_;
  const Study& study_;
  std::vector<bool> is_on_front_;
  std::size_t feasible_ = 0;
  std::size_t without_top_clock_ = 0;        // of those
  std::set<std::string> technologies_;       // of those
  std::vector<std::size_t> front_;           // the best in the first objective first
  std::vector<Removal> removals_;            // for each requirement, then two for the clock
  std::vector<std::string> unmeasured_;      // objectives that decide nothing
  std::set<std::string> never_called_;       // of the measured functions, in any point
  std::map<std::string, Problem> problems_;  // by status
  ResultsCsv csv_;
};

}  // namespace ringvp::platform
