#include "platform/workflows/calibration/datapath_calibration.h"

#include <fmt/core.h>

#include "platform/base/interruption.h"
#include "platform/base/strings.h"
#include "platform/design/technology/interpolation.h"

namespace ringvp::platform {
namespace {

bool bit_of(const models::Frame& frame, const std::string& name, std::size_t bit) {
  const auto found = frame.nets.find(name);
  return found != frame.nets.end() && bit < found->second.size() && found->second[bit];
}

// Memory's signals are left out: it pays for them by itself.
std::vector<Measurement> measure_trials(const models::CalibrationCase& tested,
                                        const Netlist& netlist, const Circuit& circuit) {
  GateSimulator gates(netlist, circuit);
  std::vector<Measurement> measurements;
  for (const auto& [operands, name, frames] : tested.trials()) {
    stop_if_interrupted();
    FitSamples& samples = measurements.emplace_back(Measurement{name, operands}).samples;
    for (const models::Frame& frame : frames) {
      Sample sample{frame.toggles, simulate_frame(gates, netlist, frame)};
      if (sample.toggles.empty()) continue;
      for (std::size_t i = 0; i < sample.toggles.size(); ++i) {
        if (tested.declaration.signals[i].is_of_memory()) sample.toggles[i] = 0;
      }
      samples.push_back(std::move(sample));
    }
  }
  return measurements;
}

}  // namespace

double simulate_frame(GateSimulator& gates, const Netlist& netlist, const models::Frame& frame) {
  for (const auto& [name, nets] : netlist.inputs) {
    for (std::size_t bit = 0; bit < nets.size(); ++bit)
      gates.set(nets[bit], bit_of(frame, name, bit));
  }
  const double energy_pj = gates.cycle();
  for (const auto& [name, nets] : netlist.outputs) {
    if (!frame.nets.contains(name)) continue;
    for (std::size_t bit = 0; bit < nets.size(); ++bit) {
      if (gates.value(nets[bit]) == bit_of(frame, name, bit)) continue;
      throw NetlistMismatch(fmt::format("the netlist's {} differs from the model's", name));
    }
  }
  return energy_pj;
}

Finding calibrate_datapath(const models::CalibrationCase& tested, const CellLibrary& library,
                           const Technology* other, const ToolFolder& folder) {
  const models::Declaration& declaration = tested.declaration;
  const Netlist netlist = synthesise_twin(tested, library, folder);
  const Circuit circuit = analyse_circuit(netlist, library);
  const std::vector<Measurement> measurements = measure_trials(tested, netlist, circuit);
  const LinearModel model = fit(measurements, {.constant = circuit.clock_pj});

  Finding finding{.calibration = blank_calibration(declaration),
                  .accuracy = judge(model, measurements)};
  Calibration& calibration = finding.calibration;
  for (std::size_t i = 0; i < declaration.signals.size(); ++i) {
    const auto signal = calibration.signals.find(lower_case(declaration.signals[i].name));
    if (signal != calibration.signals.end()) signal->second.toggle_pj = model.weights[i];
  }
  set_figures(calibration, circuit, model, finding.accuracy);
  if (other != nullptr) {
    LogicCost cost = datapath_cost(*other, declaration);
    for (double* figure : {&cost.clock_pj, &cost.area_ge, &cost.leakage_uw})
      *figure /= declaration.instances;
    finding.other = {cost, judge({cost.toggle_pj, cost.clock_pj}, measurements)};
  }
  return finding;
}

}  // namespace ringvp::platform
