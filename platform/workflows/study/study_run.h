#pragma once

#include <map>
#include <string>
#include <vector>

#include "platform/workflows/study/fingerprint.h"
#include "platform/workflows/study/journal.h"
#include "platform/workflows/study/study_file.h"

namespace ringvp::platform {

// A point to simulate, and the key of its result.
struct Task {
  std::size_t point;
  std::string key;
};

// A study's points, and their results in a journal. Points of one resolved design share a result.
class StudyRun {
 public:
  StudyRun(const Study& study, const std::filesystem::path& journal)
      : study_(study), fingerprint_(study.workload), journal_(journal) {}

  [[nodiscard]] const Study& study() const { return study_; }
  [[nodiscard]] Journal& journal() { return journal_; }

  // Resolves every point, and says which are invalid. It does not touch the journal.
  std::vector<std::size_t> plan();
  // After `plan`, this returns the tasks that the journal lacks.
  std::vector<Task> missing();

  // Throws InputError if interrupted, or if a task's key is not that of its point.
  void simulate(const std::vector<Task>& tasks, unsigned jobs, bool quiet);
  // Makes the task's rows `failed` in this run only.
  void give_up(const Task& task, const std::string& reason) { lost_[task.key] = reason; }

  // As `compare` gives it. Every valid point must have been simulated or given up.
  [[nodiscard]] json::object row(std::size_t index) const;

 private:
  const Study& study_;
  Fingerprint fingerprint_;
  Journal journal_;
  std::vector<std::string> keys_;  // empty for an invalid point
  std::map<std::string, std::string> lost_;
};

}  // namespace ringvp::platform
