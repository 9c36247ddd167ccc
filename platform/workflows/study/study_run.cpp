#include "platform/workflows/study/study_run.h"

#include <unordered_set>

#include "platform/base/input_error.h"
#include "platform/base/interruption.h"
#include "platform/base/progress.h"
#include "platform/results/records.h"

namespace ringvp::platform {
namespace {

// The host, not the design, may be to blame for a killed process, a lack of memory or a failed
// build.
bool is_worth_retrying(const json::object& row) {
  const json::string* reason = row.at("reason").if_string();
  return reason != nullptr &&
         (reason->starts_with("the simulator was ended by a signal") ||
          reason->starts_with("cannot ") || reason->find("bad_alloc") != json::string::npos);
}

}  // namespace

std::vector<std::size_t> StudyRun::plan() {
  std::vector<std::size_t> invalid;
  for (std::size_t index = 0; index < study_.points(); ++index) {
    stop_if_interrupted();
    if (keys_.emplace_back(fingerprint_.of(study_.point(index))).empty()) invalid.push_back(index);
  }
  return invalid;
}

std::vector<Task> StudyRun::missing() {
  journal_.refresh();
  std::vector<Task> tasks;
  std::unordered_set<std::string_view> seen;
  for (std::size_t index = 0; index < keys_.size(); ++index) {
    const std::string& key = keys_[index];
    if (!key.empty() && !journal_.contains(key) && seen.insert(key).second) {
      tasks.push_back({index, key});
    }
  }
  return tasks;
}

void StudyRun::simulate(const std::vector<Task>& tasks, unsigned jobs, bool quiet) {
  Progress progress("points", tasks.size(), quiet);
  evaluate(
      tasks.size(), [&](std::size_t i) { return study_.point(tasks[i].point); }, study_.workload,
      jobs,
      [&](std::size_t i, const json::object& row) {
        if (fingerprint_.of(study_.point(tasks[i].point)) != tasks[i].key) {
          throw InputError("ringvp or the study's files are not those that it was started with");
        }
        fingerprint_.check_files();
        if (is_worth_retrying(row)) {
          give_up(tasks[i], std::string(row.at("reason").get_string()));
        } else {
          journal_.append(tasks[i].key, compact_json(row));
        }
        progress.advance();
      });
  stop_if_interrupted();
}

json::object StudyRun::row(std::size_t index) const {
  const Point point = study_.point(index);
  const std::string& key = keys_[index];
  if (!journal_.contains(key)) return failed_row(point, key.empty() ? "" : lost_.at(key));
  json::object row = std::move(json::parse(journal_.read(key)).as_object());
  row["name"] = point.source->name;
  row["settings"] = settings_record(point.settings);
  return row;
}

}  // namespace ringvp::platform
