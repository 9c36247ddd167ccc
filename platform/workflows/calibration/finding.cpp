#include "platform/workflows/calibration/finding.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

namespace ringvp::platform {

double Accuracy::worst(models::Operands operands) const {
  double worst = 0;
  for (const Total& total : totals) {
    if (total.operands == operands && std::abs(total.error()) > std::abs(worst))
      worst = total.error();
  }
  return worst;
}

double Accuracy::mean() const {
  double sum = 0, count = 0;
  for (const Total& total : totals) {
    if (total.operands != models::Operands::realistic) continue;
    sum += std::abs(total.error());
    ++count;
  }
  return sum / count;
}

double Accuracy::correlation() const {
  return ringvp::platform::correlation(gate_level_pj, model_pj);
}

LinearModel fit(const std::vector<Measurement>& measurements, const LinearModel& least) {
  std::vector<FitSamples> training;
  for (const auto& [name, operands, samples] : measurements) {
    if (operands == models::Operands::training) training.push_back(samples);
  }
  return fit_weights(training, least);
}

Accuracy judge(const LinearModel& model, const std::vector<Measurement>& measurements) {
  Accuracy accuracy;
  std::vector<double> gate_level, modelled;
  const auto mean_of = [](const std::vector<double>& values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
  };
  for (const auto& [name, operands, samples] : measurements) {
    if (operands == models::Operands::training) continue;
    if (accuracy.totals.empty() || accuracy.totals.back().name != name) {
      accuracy.totals.emplace_back();
      gate_level = modelled = {};
    }
    for (const Sample& sample : samples) {
      gate_level.push_back(sample.energy_pj);
      modelled.push_back(model.predict(sample));
      if (operands != models::Operands::realistic) continue;
      accuracy.gate_level_pj.push_back(gate_level.back());
      accuracy.model_pj.push_back(modelled.back());
    }
    accuracy.totals.back() = {name, operands, mean_of(gate_level), mean_of(modelled),
                              correlation(gate_level, modelled)};
  }
  return accuracy;
}

void set_figures(Calibration& calibration, const Circuit& circuit, const LinearModel& model,
                 const Accuracy& accuracy) {
  calibration.clock_pj = model.constant;
  calibration.area_ge = circuit.area_ge;
  calibration.leakage_uw = circuit.leakage_nw / 1000;
  calibration.fmax_mhz = 1000 / circuit.critical_path_ns;
  calibration.worst_error = std::abs(accuracy.worst(models::Operands::realistic));
}

std::string label_of(const Calibration& calibration) {
  std::string label = calibration.twin;
  for (const auto& [name, value] : calibration.parameters) {
    if (name == "lanes" && value == 1) continue;
    label += fmt::format(" {}={}", name == "magnitude_bits" ? "bits" : name, value);
  }
  return label;
}

}  // namespace ringvp::platform
