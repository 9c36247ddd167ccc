#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "platform/workflows/calibration/finding.h"
#include "platform/workflows/calibration/gates/synthesis.h"
#include "platform/workflows/calibration/subsystem_calibration.h"

namespace ringvp::platform {

struct CalibrationPlan {
  const CellLibrary& library;
  std::vector<models::CalibrationCase> datapaths;
  std::vector<Design> subsystems;  // Their control logic is calibrated from their whole export.
  std::optional<IbexSynthesis> ibex;
  std::vector<models::CpuVariant> cpus;  // These need `ibex`.
  std::optional<Technology> other;       // It is judged on the same netlists.
  std::filesystem::path keep;            // Each circuit gets a folder here, unless this is empty.

  [[nodiscard]] std::size_t circuits() const {
    return datapaths.size() + subsystems.size() + cpus.size();
  }
};

struct CalibrationResult {
  Technology technology;
  std::vector<Finding> findings;  // The CPUs' are the last.
  std::vector<WholeCheck> checks;
};

// Works on `jobs` circuits at a time. `progress` is called after each, from any thread but never
// from two at once. Throws InputError or NetlistMismatch.
CalibrationResult calibrate(const CalibrationPlan& plan, unsigned jobs,
                            const std::function<void()>& progress);

}  // namespace ringvp::platform
