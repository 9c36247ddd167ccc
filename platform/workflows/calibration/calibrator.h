#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "models/block/calibration_case.h"
#include "platform/design/technology/cost.h"
#include "platform/workflows/calibration/cell_library.h"

namespace ringvp::platform {

// How a set of weights does on operands that it was not fitted to.
struct Accuracy {
  struct Total {
    std::string name;
    models::Operands operands;
    double gate_level_pj, model_pj;  // means of a cycle

    [[nodiscard]] double error() const { return model_pj / gate_level_pj - 1; }
  };

  std::vector<Total> totals;
  std::vector<double> gate_level_pj, model_pj;  // in each cycle with realistic operands

  // The error that is furthest from 0.
  [[nodiscard]] double worst(models::Operands operands) const;
  [[nodiscard]] double correlation() const;
};

struct Finding {
  Calibration calibration;
  Accuracy accuracy;
  // This is what another technology says of the datapath, if one was given.
  struct Other {
    LogicCost cost;  // of one twin
    Accuracy accuracy;
  };
  std::optional<Other> other;
};

// Synthesises, simulates and fits each case, `jobs` at a time. `progress` is called after
// each, from any thread but never from two at once.
std::vector<Finding> calibrate(const std::vector<models::CalibrationCase>& cases,
                               const CellLibrary& library, const Technology* other, unsigned jobs,
                               const std::function<void()>& progress);

}  // namespace ringvp::platform
