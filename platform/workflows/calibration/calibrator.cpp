#include "platform/workflows/calibration/calibrator.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <thread>

#include "platform/base/strings.h"
#include "platform/design/technology/interpolation.h"
#include "platform/workflows/calibration/fit.h"
#include "platform/workflows/calibration/gate_simulation.h"

namespace ringvp::platform {
namespace {

// The measured cycles of each trial. Memory's signals are left out: it pays for them by itself.
std::vector<FitSamples> measure(const models::CalibrationCase& tested,
                                const std::vector<models::Trial>& trials, const Netlist& netlist,
                                const Circuit& circuit, const CalibrationFolder& folder) {
  std::vector<const models::Frame*> frames;
  for (const models::Trial& trial : trials) {
    for (const models::Frame& frame : trial.frames) frames.push_back(&frame);
  }
  const std::vector<double> energies = simulate_energy(netlist, circuit, frames, folder);
  auto energy = energies.begin();
  std::vector<FitSamples> samples;
  for (const models::Trial& trial : trials) {
    samples.emplace_back();
    for (const models::Frame& frame : trial.frames) {
      Sample sample{frame.toggles, *energy++};
      if (sample.toggles.empty()) continue;
      for (std::size_t i = 0; i < sample.toggles.size(); ++i) {
        if (tested.declaration.signals[i].kind == traces::SignalKind::memory_pins)
          sample.toggles[i] = 0;
      }
      samples.back().push_back(std::move(sample));
    }
  }
  return samples;
}

Accuracy judge(const LinearModel& model, const std::vector<models::Trial>& trials,
               const std::vector<FitSamples>& samples) {
  Accuracy accuracy;
  double cycles = 0;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const models::Trial& trial = trials[i];
    if (trial.operands == models::Operands::training) continue;
    if (accuracy.totals.empty() || accuracy.totals.back().name != trial.name) {
      accuracy.totals.push_back({trial.name, trial.operands, 0, 0});
      cycles = 0;
    }
    Accuracy::Total& total = accuracy.totals.back();
    for (const Sample& sample : samples[i]) {
      ++cycles;
      total.gate_level_pj += (sample.energy_pj - total.gate_level_pj) / cycles;
      total.model_pj += (model.predict(sample) - total.model_pj) / cycles;
      if (trial.operands != models::Operands::realistic) continue;
      accuracy.gate_level_pj.push_back(sample.energy_pj);
      accuracy.model_pj.push_back(model.predict(sample));
    }
  }
  return accuracy;
}

Finding calibrate_one(const models::CalibrationCase& tested, const CellLibrary& library,
                      const Technology* other, const CalibrationFolder& folder) {
  const models::Declaration& declaration = tested.declaration;
  const Netlist netlist = synthesise(tested, library, folder);
  const Circuit circuit = analyse_circuit(netlist, library);
  const std::vector<models::Trial> trials = tested.trials();
  const std::vector<FitSamples> samples = measure(tested, trials, netlist, circuit, folder);
  std::vector<FitSamples> training;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    if (trials[i].operands == models::Operands::training) training.push_back(samples[i]);
  }
  const LinearModel model = fit_weights(training, circuit.clock_pj);

  Finding finding{blank_calibration(declaration), judge(model, trials, samples)};
  Calibration& calibration = finding.calibration;
  for (std::size_t i = 0; i < declaration.signals.size(); ++i) {
    const auto signal = calibration.signals.find(lower_case(declaration.signals[i].name));
    if (signal != calibration.signals.end()) signal->second.toggle_pj = model.weights[i];
  }
  calibration.clock_pj = model.constant;
  calibration.area_ge = circuit.area_ge;
  calibration.leakage_uw = circuit.leakage_nw / 1000;
  calibration.fmax_mhz = 1000 / circuit.critical_path_ns;
  if (other != nullptr) {
    LogicCost cost = datapath_cost(*other, declaration);
    for (double* figure : {&cost.clock_pj, &cost.area_ge, &cost.leakage_uw})
      *figure /= declaration.instances;
    finding.other = {cost, judge({cost.toggle_pj, cost.clock_pj}, trials, samples)};
  }
  return finding;
}

}  // namespace

double Accuracy::worst(models::Operands operands) const {
  double worst = 0;
  for (const Total& total : totals) {
    if (total.operands == operands && std::abs(total.error()) > std::abs(worst))
      worst = total.error();
  }
  return worst;
}

double Accuracy::correlation() const {
  return ringvp::platform::correlation(gate_level_pj, model_pj);
}

std::vector<Finding> calibrate(const std::vector<models::CalibrationCase>& cases,
                               const CellLibrary& library, const Technology* other, unsigned jobs,
                               const std::function<void()>& progress) {
  const CalibrationFolder shared;
  shared.write("cells.lib", library.text);
  std::vector<Finding> findings(cases.size());
  std::mutex mutex;
  std::size_t started = 0;
  std::exception_ptr failure;
  const auto work = [&] {
    std::unique_lock lock(mutex);
    while (!failure && started < cases.size()) {
      const std::size_t index = started++;
      lock.unlock();
      try {
        findings[index] = calibrate_one(cases[index], library, other, CalibrationFolder(&shared));
        lock.lock();
      } catch (...) {
        lock.lock();
        if (!failure) failure = std::current_exception();
        return;
      }
      progress();
    }
  };
  std::vector<std::thread> workers(std::min<std::size_t>(jobs, cases.size()));
  for (std::thread& worker : workers) worker = std::thread(work);
  for (std::thread& worker : workers) worker.join();
  if (failure) std::rethrow_exception(failure);
  return findings;
}

}  // namespace ringvp::platform
