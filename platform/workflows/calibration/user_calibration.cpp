#include "platform/workflows/calibration/user_calibration.h"

#include <cstring>

#include "models/verilog/taps.h"
#include "platform/base/input_error.h"
#include "platform/base/interruption.h"
#include "platform/base/process_pool.h"
#include "platform/design/technology/interpolation.h"
#include "platform/results/rows.h"
#include "platform/simulation/run/simulation.h"
#include "platform/workflows/calibration/gates/simulator.h"
#include "platform/workflows/calibration/gates/synthesis.h"

namespace ringvp::platform {
namespace {

using Kind = models::VerilogCycle::Kind;

// Gates are slow, and can only start from the reset, so they replay the start of a long run.
constexpr double kMostGateCycles = 2e8;
constexpr std::size_t kFewestCycles = 2'000, kMostCycles = 100'000, kMostRecordedBytes = 1 << 27;
constexpr std::size_t kMostWeights = 500;
constexpr std::size_t kTrainingPieces = 8;

// A recording is a string of these, each with the block's state before it.
struct Marks {
  Kind kind;
  bool follows_edge;
};

std::string record(const Design& design, UserBlock& block, Workload workload,
                   std::size_t state_bytes, std::size_t cycles) {
  if (workload.max_cycles == kNever) workload.max_cycles = kRowCycleLimit;
  std::string recording;
  std::optional<Simulation> simulation;
  block.on_cycle = [&](const models::VerilogCycle& cycle) {
    if (cycles == 0) return;
    const Marks marks{cycle.kind, cycle.follows_edge};
    recording.append(reinterpret_cast<const char*>(cycle.state), state_bytes);
    recording.append(reinterpret_cast<const char*>(&marks), sizeof marks);
    if (--cycles == 0) simulation->stop({Exit::Reason::until});
  };
  Console console;
  const Exit exit = simulation.emplace(design, workload, console).run().exit;
  if (exit.code != 0 &&
      (exit.reason != Exit::Reason::limit || workload.max_cycles == kRowCycleLimit))
    throw InputError("the firmware's run with --seed {} failed: {}\n{}", workload.seed,
                     exit.failure(), console.remembered());
  return recording;
}

// Nets that differ only in their indices share a weight.
class Weights {
 public:
  explicit Weights(const models::Declaration& declaration) : blank(blank_calibration(declaration)) {
    for (const traces::Signal& signal : declaration.signals)
      of_signal.push_back(
          std::distance(blank.signals.begin(), blank.signals.find(weight_name(signal))));
  }

  Calibration blank;
  std::vector<std::size_t> of_signal;
};

void drive(GateSimulator& gates, const Netlist& netlist, const models::VerilogModule& module,
           const std::uint8_t* state) {
  for (const auto& [role, port] : module.ports) {
    const auto input = netlist.inputs.find(port.name);
    for (std::size_t bit = 0; input != netlist.inputs.end() && bit < port.width; ++bit)
      gates.set(input->second[bit], port.in(state, bit, 1) != 0);
  }
}

void compare(const GateSimulator& gates, const Netlist& netlist,
             const models::VerilogModule& module, const std::uint8_t* state) {
  for (const models::PortSpec& spec : module.interface.ports) {
    if (!module.is_valid_output(spec, state)) continue;
    const models::VerilogNet& port = module.ports.at(spec.name);
    for (std::size_t bit = 0; bit < port.width; ++bit) {
      if (gates.value(netlist.outputs.at(port.name)[bit]) == (port.in(state, bit, 1) != 0))
        continue;
      throw NetlistMismatch(module.with_real_paths(fmt::format(
          "{}: {} is not the same in Yosys's netlist as under Verilator; look for an x, a race, an "
          "index out of range, a division by 0, or a cast within a concatenation, which Yosys 0.23 "
          "misreads",
          module.places.at(spec.name), port.name)));
    }
  }
}

FitSamples replay(const std::string& recording, const models::TappedModule& tapped,
                  const Weights& weights, const Netlist& netlist, const Circuit& circuit) {
  const std::size_t state_bytes = tapped.module.library->state_bytes,
                    stride = tapped.edge_offset() + 8;
  GateSimulator gates(netlist, circuit);
  FitSamples samples;
  std::vector<std::uint8_t> states(2 * stride);
  std::uint8_t* state = &states[stride];
  double energy_pj = 0;
  for (std::size_t at = 0; at < recording.size(); at += state_bytes + sizeof(Marks)) {
    stop_if_interrupted();
    Marks marks{};
    std::memcpy(state, &recording[at], state_bytes);
    std::memcpy(&marks, &recording[at + state_bytes], sizeof marks);
    drive(gates, netlist, tapped.module, state);
    energy_pj += gates.cycle(marks.follows_edge);
    if (marks.kind == Kind::lead_in) continue;
    if (marks.kind == Kind::counted) {
      compare(gates, netlist, tapped.module, state);
      Sample& sample =
          samples.emplace_back(Sample{std::vector<double>(weights.blank.signals.size()), energy_pj,
                                      marks.follows_edge ? 1.0 : 0.0});
      for (std::size_t i = 0; i < tapped.taps.size(); ++i)
        sample.toggles[weights.of_signal[i]] +=
            static_cast<double>(tapped.taps[i].count(state, stride, 1));
    }
    energy_pj = 0;
    std::memcpy(states.data(), state, stride);
  }
  return samples;
}

class BlockCalibration {
 public:
  BlockCalibration(UserBlock& block, const CellLibrary& library, const ToolFolder& folder)
      : block_(block),
        loaded_(block.load()),
        tapped_(loaded_.module),
        weights_(tapped_.declaration),
        netlist_(synthesise_user_block(loaded_, library, folder)),
        circuit_(analyse_circuit(netlist_, library)) {
    if (weights_.blank.signals.size() <= kMostWeights) return;
    throw InputError("the block {} has {} differently named nets, and calibration fits at most {}",
                     block.name, weights_.blank.signals.size(), kMostWeights);
  }

  // The first is for training, and the second for judging.
  [[nodiscard]] std::array<std::string, 2> record_two(const Design& design,
                                                      const Workload& workload,
                                                      unsigned jobs) const {
    const std::size_t state_bytes = loaded_.module.library->state_bytes;
    const auto affordable =
        static_cast<std::size_t>(kMostGateCycles / static_cast<double>(netlist_.nets));
    const std::size_t cycles = std::clamp(std::min(affordable, kMostRecordedBytes / state_bytes),
                                          kFewestCycles, kMostCycles);
    std::array<std::string, 2> recordings;
    run_in_processes(
        recordings.size(), jobs,
        [&](std::size_t index) {
          Workload seeded = workload;
          seeded.seed += index;
          return record(design, block_, seeded, state_bytes, cycles);
        },
        [&](std::size_t index, const TaskResult& result) {
          if (!result.succeeded) throw InputError("{}", result.text);
          recordings[index] = result.text;
        });
    stop_if_interrupted();
    return recordings;
  }

  [[nodiscard]] FitSamples measure(const std::string& recording) const {
    FitSamples samples = replay(recording, tapped_, weights_, netlist_, circuit_);
    if (samples.size() >= 2 * kTrainingPieces) return samples;
    throw InputError(
        "the firmware has the block {} work for only {} cycles; name a program that uses it with "
        "--firmware",
        block_.name, samples.size());
  }

  [[nodiscard]] Finding fit_and_judge(const FitSamples& training, const FitSamples& judging,
                                      const Technology* other) const {
    std::vector<Measurement> measurements = {
        {"another seed", models::Operands::realistic, judging}};
    for (std::size_t piece = 0; piece < kTrainingPieces; ++piece) {
      const auto at = [&](std::size_t i) {
        return training.begin() +
               static_cast<std::ptrdiff_t>(i * training.size() / kTrainingPieces);
      };
      measurements.push_back({"", models::Operands::training, {at(piece), at(piece + 1)}});
    }
    const LinearModel model = fit(measurements, {.constant = circuit_.clock_pj});
    Finding finding{.calibration = weights_.blank, .accuracy = judge(model, measurements)};
    for (auto weight = model.weights.begin(); auto& [name, signal] : finding.calibration.signals)
      signal.toggle_pj = *weight++;
    set_figures(finding.calibration, circuit_, model, finding.accuracy);
    if (other == nullptr) return finding;
    const LogicCost cost = datapath_cost(*other, tapped_.declaration);
    LinearModel theirs{std::vector<double>(model.weights.size()), cost.clock_pj};
    for (std::size_t i = 0; i < cost.toggle_pj.size(); ++i)
      theirs.weights[weights_.of_signal[i]] = cost.toggle_pj[i];
    finding.other = {cost, judge(theirs, measurements)};
    return finding;
  }

 private:
  UserBlock& block_;
  LoadedBlock loaded_;
  models::TappedModule tapped_;
  Weights weights_;
  Netlist netlist_;
  Circuit circuit_;
};

}  // namespace

UserCalibration calibrate_user_blocks(const Design& design, const Workload& workload,
                                      const CellLibrary& library, const Technology* other,
                                      const std::filesystem::path& keep, unsigned jobs) {
  UserCalibration result;
  for (const auto& block : design.user_blocks) {
    const BlockCalibration calibration(*block, library,
                                       ToolFolder(keep.empty() ? keep : keep / block->name));
    const auto [first, second] = calibration.record_two(design, workload, jobs);
    const FitSamples training = calibration.measure(first), judging = calibration.measure(second);
    if (std::ranges::equal(training, judging, {}, &Sample::toggles, &Sample::toggles)) {
      result.warnings.push_back(
          fmt::format("the firmware gives the block {} the same work whatever the seed, so its "
                      "error says little of other work",
                      block->name));
    }
    result.findings.push_back(calibration.fit_and_judge(training, judging, other));
  }
  return result;
}

}  // namespace ringvp::platform
