#include "platform/workflows/calibration/calibrator.h"

#include <algorithm>
#include <mutex>
#include <thread>

#include "platform/design/technology/interpolation.h"
#include "platform/workflows/calibration/cpu_calibration.h"
#include "platform/workflows/calibration/datapath_calibration.h"
#include "platform/workflows/calibration/library_figures.h"

namespace ringvp::platform {
namespace {

// Tasks start from the last, since the CPU takes longest. None starts after one has failed.
void run_in_threads(std::size_t tasks, unsigned jobs, const std::function<void(std::size_t)>& task,
                    const std::function<void()>& progress) {
  std::mutex mutex;
  std::exception_ptr failure;
  std::vector<std::thread> workers(std::min<std::size_t>(jobs, tasks));
  const auto work = [&] {
    std::unique_lock lock(mutex);
    while (!failure && tasks != 0) {
      const std::size_t index = --tasks;
      lock.unlock();
      try {
        task(index);
        lock.lock();
      } catch (...) {
        lock.lock();
        if (!failure) failure = std::current_exception();
        return;
      }
      progress();
    }
  };
  for (std::thread& worker : workers) worker = std::thread(work);
  for (std::thread& worker : workers) worker.join();
  if (failure) std::rethrow_exception(failure);
}

ToolFolder folder_for(const CalibrationPlan& plan, std::string label) {
  std::ranges::replace(label, ' ', '-');
  std::erase(label, '=');
  return ToolFolder(plan.keep.empty() ? plan.keep : plan.keep / label);
}

}  // namespace

CalibrationResult calibrate(const CalibrationPlan& plan, unsigned jobs,
                            const std::function<void()>& progress) {
  const std::size_t twins = plan.datapaths.size();
  CalibrationResult result{library_figures(plan.library), std::vector<Finding>(twins)};
  Technology& technology = result.technology;
  const Technology* other = plan.other ? &*plan.other : nullptr;
  const std::vector<ModelRuns> runs = run_models(plan.subsystems, jobs);
  std::vector<SubsystemFindings> of_subsystems(runs.size());
  std::vector<CpuFinding> of_cpus(plan.cpus.size());
  const auto calibrate_circuit = [&](std::size_t index) {
    if (index < twins) {
      const models::CalibrationCase& tested = plan.datapaths[index];
      const std::string label = label_of(blank_calibration(tested.declaration));
      result.findings[index] =
          calibrate_datapath(tested, plan.library, other, folder_for(plan, label));
    } else if (const std::size_t whole = index - twins; whole < runs.size()) {
      of_subsystems[whole] = calibrate_subsystem(
          runs[whole], plan.library, other, folder_for(plan, "whole " + std::to_string(whole)));
    } else {
      const std::size_t cpu = whole - runs.size();
      of_cpus[cpu] = calibrate_cpu(*plan.ibex, plan.cpus[cpu], plan.library, other,
                                   folder_for(plan, twin_of(plan.cpus[cpu])));
    }
  };
  run_in_threads(plan.circuits(), jobs, calibrate_circuit, progress);

  for (const auto& [findings, checks] : of_subsystems) {
    result.checks.insert(result.checks.end(), checks.begin(), checks.end());
    // Designs may share a block, and the first stands for all.
    std::ranges::copy_if(findings, std::back_inserter(result.findings), [&](const Finding& one) {
      return std::ranges::none_of(result.findings, [&](const Finding& earlier) {
        return label_of(earlier.calibration) == label_of(one.calibration);
      });
    });
  }
  for (const Finding& finding : result.findings)
    technology.datapaths.push_back(finding.calibration);
  for (const auto& [cpu, finding] : of_cpus) {
    technology.cpus[cpu.twin] = cpu;
    result.findings.push_back(finding);
  }
  return result;
}

}  // namespace ringvp::platform
