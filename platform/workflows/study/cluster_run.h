#pragma once

#include <string>
#include <vector>

#include "platform/workflows/study/study_folder.h"
#include "platform/workflows/study/study_run.h"

namespace ringvp::platform {

// Simulates the tasks as a Slurm job array, and waits for it. `command` starts this same study;
// each job runs it on one batch. A task that no job finishes is given up.
void simulate_on_slurm(StudyRun& run, const std::vector<Task>& tasks, const StudyFolder& folder,
                       const std::vector<std::string>& command,
                       const std::vector<std::string>& sbatch_arguments, bool quiet);

// The batch that this process is to simulate, if it is such a job.
std::optional<std::vector<Task>> batch_of_this_job(const Study& study);

}  // namespace ringvp::platform
