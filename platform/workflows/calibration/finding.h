#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/block/trial.h"
#include "platform/design/technology/cost.h"
#include "platform/workflows/calibration/fit.h"
#include "platform/workflows/calibration/gates/circuit.h"

namespace ringvp::platform {

// The cycles of one trial, at gate level and as the model counts them.
struct Measurement {
  std::string name;  // Measurements of one name are judged together.
  models::Operands operands;
  FitSamples samples;
};

// How a set of weights does on operands that it was not fitted to.
struct Accuracy {
  struct Total {
    std::string name;
    models::Operands operands;
    double gate_level_pj, model_pj;  // means of a cycle
    double correlation;

    [[nodiscard]] double error() const { return model_pj / gate_level_pj - 1; }
  };

  std::vector<Total> totals;
  std::vector<double> gate_level_pj, model_pj;  // in each cycle with realistic operands

  // The error that is furthest from 0.
  [[nodiscard]] double worst(models::Operands operands) const;
  // Over the realistic operands, this is the mean size of the error.
  [[nodiscard]] double mean() const;
  [[nodiscard]] double correlation() const;
};

// Fits to the measurements that are for training. Nothing in the result is below `least`.
LinearModel fit(const std::vector<Measurement>& measurements, const LinearModel& least);
// Judges by the other measurements.
Accuracy judge(const LinearModel& model, const std::vector<Measurement>& measurements);

// Sets all that a circuit and its fit say of a calibration, apart from the signals' weights.
void set_figures(Calibration& calibration, const Circuit& circuit, const LinearModel& model,
                 const Accuracy& accuracy);

struct Finding {
  Calibration calibration;
  Accuracy accuracy;
  // This is what another technology says of the same circuit, if one was given.
  struct Other {
    LogicCost cost;  // of one twin
    Accuracy accuracy;
  };
  std::optional<Other> other;
};

// A label reads like "butterfly montgomery=0 q=7681".
std::string label_of(const Calibration& calibration);

}  // namespace ringvp::platform
