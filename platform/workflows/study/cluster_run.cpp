#include "platform/workflows/study/cluster_run.h"

#include <poll.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "platform/base/digest.h"
#include "platform/base/input_error.h"
#include "platform/base/interruption.h"
#include "platform/base/output_file.h"
#include "platform/base/progress.h"
#include "platform/base/quoting.h"
#include "platform/base/text_file.h"
#include "platform/workflows/study/slurm.h"

namespace ringvp::platform {
namespace {

constexpr const char* kBatchVariable = "RINGVP_STUDY_BATCH";
constexpr std::size_t kSmallestBatch = 32;  // a point is quicker than starting a job
constexpr std::size_t kMostBatches = 1000;
constexpr int kPollMs = 250;
constexpr unsigned kLongestPollsBetweenQueries = 120;

void write_whole(const std::filesystem::path& path, const std::string& text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

// Tasks are dealt out in turn, so that slow neighbours end up in different batches.
std::filesystem::path write_job(const std::vector<Task>& tasks, std::size_t batches,
                                const std::filesystem::path& folder,
                                const std::vector<std::string>& command) {
  for (std::size_t batch = 0; batch < batches; ++batch) {
    std::string lines;
    for (std::size_t i = batch; i < tasks.size(); i += batches) {
      lines += fmt::format("{} {}\n", tasks[i].point, tasks[i].key);
    }
    write_whole(folder / fmt::format("{}.batch", batch), lines);
  }
  std::string script = fmt::format("#!/bin/sh\ncd {} || exit\n",
                                   shell_quoted(std::filesystem::current_path().string()));
  script +=
      fmt::format("export {}={}/{}.batch\nexec", kBatchVariable, shell_quoted(folder.string()),
                  batches == 1 ? "0" : "\"$SLURM_ARRAY_TASK_ID\"");
  for (const std::string& word : command) script += ' ' + shell_quoted(word);
  write_whole(folder / "job.sh", script + " --jobs \"${SLURM_CPUS_PER_TASK:-1}\"\n");
  return folder / "job.sh";
}

// Watches the journal often, but asks the controller ever more seldom.
void wait_for(const SlurmArray& array, Journal& journal, std::vector<Task>& waiting, bool quiet) {
  Progress progress("points in Slurm job " + array.id(), waiting.size(), quiet);
  const auto collect = [&] {
    journal.refresh();
    progress.advance(
        std::erase_if(waiting, [&](const Task& task) { return journal.contains(task.key); }));
  };
  for (unsigned polls = 0, next_query = 4; !waiting.empty(); ++polls) {
    poll(nullptr, 0, kPollMs);
    stop_if_interrupted();
    if (polls < 40 || polls % 8 == 0) collect();
    if (polls != next_query) continue;
    next_query += std::clamp(polls / 4, 4U, kLongestPollsBetweenQueries);
    if (!array.may_be_running()) return collect();
  }
}

}  // namespace

void simulate_on_slurm(StudyRun& run, const std::vector<Task>& tasks, const StudyFolder& folder,
                       const std::vector<std::string>& command,
                       const std::vector<std::string>& sbatch_arguments, bool quiet) {
  SlurmArray array("ringvp-" + digest_of(canonical(folder.path()).string()).substr(0, 13));
  if (tasks.empty()) return;
  const std::size_t batches = std::min({(tasks.size() + kSmallestBatch - 1) / kSmallestBatch,
                                        SlurmArray::most_tasks(), kMostBatches});
  array.submit(write_job(tasks, batches, folder.scratch(), command), batches, sbatch_arguments);
  std::vector<Task> waiting = tasks;
  wait_for(array, run.journal(), waiting, quiet);
  array.release();
  for (const Task& task : waiting) {
    run.give_up(task, fmt::format("Slurm job {} ended without this point; its logs are in {}",
                                  array.id(), folder.scratch().string()));
  }
}

std::optional<std::vector<Task>> batch_of_this_job(const Study& study) {
  const char* path = std::getenv(kBatchVariable);
  if (path == nullptr) return std::nullopt;
  std::istringstream lines(read_file(path, 256));
  std::vector<Task> tasks;
  for (Task task; lines >> task.point >> task.key; tasks.push_back(task)) {
    if (task.point >= study.points()) throw InputError("the study file has changed");
  }
  return tasks;
}

}  // namespace ringvp::platform
