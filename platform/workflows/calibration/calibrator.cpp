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

CalibrationFolder folder_for(const CalibrationPlan& plan, std::string label) {
  std::ranges::replace(label, ' ', '-');
  std::erase(label, '=');
  return CalibrationFolder(plan.keep.empty() ? plan.keep : plan.keep / label);
}

}  // namespace

CalibrationResult calibrate(const CalibrationPlan& plan, unsigned jobs,
                            const std::function<void()>& progress) {
  CalibrationResult result{library_figures(plan.library), std::vector<Finding>(plan.circuits())};
  Technology& technology = result.technology;
  const Technology* other = plan.other ? &*plan.other : nullptr;
  const auto calibrate_circuit = [&](std::size_t index) {
    if (index == plan.datapaths.size()) {
      result.findings[index] =
          calibrate_cpu(*plan.ibex, plan.library, other, folder_for(plan, "ibex"), technology);
      return;
    }
    const models::CalibrationCase& tested = plan.datapaths[index];
    const std::string label = label_of(blank_calibration(tested.declaration));
    result.findings[index] =
        calibrate_datapath(tested, plan.library, other, folder_for(plan, label));
  };
  run_in_threads(plan.circuits(), jobs, calibrate_circuit, progress);
  for (std::size_t i = 0; i < plan.datapaths.size(); ++i)
    technology.datapaths.push_back(result.findings[i].calibration);
  return result;
}

}  // namespace ringvp::platform
