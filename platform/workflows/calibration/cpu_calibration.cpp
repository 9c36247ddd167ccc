#include "platform/workflows/calibration/cpu_calibration.h"

#include <fmt/core.h>

#include <cstring>
#include <numeric>

#include "models/cpu/core.h"
#include "platform/base/assets.h"
#include "platform/base/interruption.h"
#include "platform/simulation/host/program.h"
#include "platform/workflows/calibration/ibex_bench.h"
#include "platform/workflows/calibration/library_figures.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kMemoryBytes = 128 << 10;
// The start-up code is over by the first of these cycles.
constexpr Cycles kFirstCycle = 100;
constexpr Cycles kEndCycle = 3100;
// Ibex takes less than this to leave its reset.
constexpr Cycles kResetCycles = 16;

using BenchImage = std::vector<std::uint8_t>;

// The start-up code calls the function whose address is in the first word, again and again.
BenchImage aimed_at(BenchImage image, const Program::Function& function) {
  std::memcpy(image.data(), &function.address, sizeof function.address);
  return image;
}

// A program on the model, with what the core counts in each cycle up to `kEndCycle`.
class CoreRun final : models::Devices, models::CpuEnvironment, traces::ProbeListener {
 public:
  CoreRun(BenchImage image, models::CpuVariant variant, Cycles cycles) : memory(std::move(image)) {
    models::Core core(*this, *this, {.translating = false, .variant = variant});
    signals = core.probe().signals();
    samples.assign(kEndCycle, {std::vector<double>(signals.size()), 0});
    core.attach({.ram = {memory.data(), kBenchMemory, kMemoryBytes}});
    core.set_pc(kBenchEntry);
    core.set_observed(true);
    core.probe().set_listener(this);
    core.run(cycles);
  }

  BenchImage memory;
  std::vector<traces::Signal> signals;
  FitSamples samples;
  std::vector<Store> stores;

 private:
  void change(const traces::Probe& /*probe*/, std::size_t signal, Cycles at,
              std::uint32_t /*value*/, unsigned amount) override {
    if (at < samples.size()) samples[at].toggles[signal] += amount;
  }
  void retired(const models::Retired& retired) override {
    const auto& access = retired.access;
    if (!access || !access->write) return;
    const Cycles first = retired.start + retired.cycles - models::timing::cycles(models::Op::sw);
    stores.push_back({first, access->address & ~3U, access->data << 8 * (access->address % 4)});
  }
  void unhandled(const models::Trap& trap) override {
    throw NetlistMismatch(fmt::format("a calibration program traps at {:#x}", trap.pc));
  }
  void chunk(const traces::Probe& /*probe*/, Cycles /*first*/, std::size_t /*count*/) override {}
  void clocked(const traces::Probe& /*probe*/, Cycles /*first*/, Cycles /*count*/) override {}
  void nothing_to_wake() override {}
  std::optional<Cycles> access(models::MemoryAccess& /*access*/, Cycles /*at*/) override {
    return {};
  }
  std::uint64_t mtime(Cycles at) override { return at; }
};

// Gives how many cycles the netlist lags the model, which must be the same at every store.
Cycles lag_of(const IbexRun& gates, const CoreRun& model, const std::string& program) {
  const Cycles lag = gates.stores.empty() ? kNever : gates.stores[0].cycle - model.stores[0].cycle;
  for (std::size_t i = 0; i < model.stores.size(); ++i) {
    Store expected = model.stores[i];
    expected.cycle += lag;
    if (lag < kResetCycles && i < gates.stores.size() && gates.stores[i] == expected) continue;
    throw NetlistMismatch(
        fmt::format("in cycle {} of the program {}, Ibex does not store what the model does",
                    model.stores[i].cycle, program));
  }
  return lag;
}

class Bench {
 public:
  Bench(const Netlist& netlist, const Circuit& circuit, models::CpuVariant variant)
      : netlist_(netlist), circuit_(circuit), variant_(variant) {
    for (const Image::Segment& segment : firmware_.segments())
      std::ranges::copy(segment.bytes, &image_.at(segment.address - kBenchMemory));
    // Making the programs' data takes long, so only the model does it.
    CoreRun preparation(aimed_at(image_, function("prepare")), variant, kNever);
    image_ = std::move(preparation.memory);
    signals = preparation.signals;
  }

  // A function's name says whether it is fitted to, or judged by.
  void measure_programs() {
    for (const Program::Function& program : firmware_.functions()) {
      if (program.name.starts_with("fit_")) measure(program, models::Operands::training);
      if (program.name.starts_with("judge_")) measure(program, models::Operands::realistic);
    }
  }

  [[nodiscard]] double sleep_pj() const {
    const BenchImage image = aimed_at(image_, function("fall_asleep"));
    return run_ibex(netlist_, circuit_, image, 2 * kFirstCycle).energy_pj.back();
  }
  [[nodiscard]] double mean_clock_pj() const {
    return std::reduce(clock_pj_.begin(), clock_pj_.end()) / static_cast<double>(clock_pj_.size());
  }
  [[nodiscard]] double least_clock_pj() const { return std::ranges::min(clock_pj_); }

  std::vector<traces::Signal> signals;
  std::vector<Measurement> measurements;

 private:
  [[nodiscard]] const Program::Function& function(std::string_view name) const {
    return *std::ranges::find(firmware_.functions(), name, &Program::Function::name);
  }

  void measure(const Program::Function& program, models::Operands operands) {
    stop_if_interrupted();
    const std::string name = program.name.substr(program.name.find('_') + 1);
    const BenchImage image = aimed_at(image_, program);
    const CoreRun model(image, variant_, kEndCycle);
    const IbexRun gates = run_ibex(netlist_, circuit_, image, kEndCycle + kResetCycles);
    const Cycles lag = lag_of(gates, model, name);
    FitSamples& samples = measurements.emplace_back(Measurement{name, operands}).samples;
    for (Cycles cycle = kFirstCycle; cycle < kEndCycle; ++cycle) {
      samples.push_back({model.samples[cycle].toggles, gates.energy_pj[cycle + lag]});
      clock_pj_.push_back(gates.clock_pj[cycle + lag]);
    }
  }

  const Netlist& netlist_;
  const Circuit& circuit_;
  models::CpuVariant variant_;
  Program firmware_{asset_path(variant_.manipulates_bits() ? "calibration/programs-bitmanip.elf"
                                                           : "calibration/programs.elf")};
  BenchImage image_ = BenchImage(kMemoryBytes);
  std::vector<double> clock_pj_;  // in every measured cycle
};

// Signals that move together can trade their weights. None may then become free, since a secret
// could leak through it: each bit of a word moves at least one flip-flop's worth. The partial
// products are of words that have their own weights.
LinearModel least_model(const Bench& bench, const Technology& technology) {
  LinearModel least{.constant = bench.least_clock_pj()};
  for (const traces::Signal& signal : bench.signals)
    least.weights.push_back(signal.width == 1 || signal.name == "partial_products"
                                ? 0
                                : technology.cells.flop_toggle_pj);
  return least;
}

}  // namespace

CpuFinding calibrate_cpu(const IbexSynthesis& ibex, models::CpuVariant variant,
                         const CellLibrary& library, const Technology* other,
                         const ToolFolder& folder) {
  const Netlist netlist = ibex.run(variant, folder);
  const Circuit circuit = analyse_circuit(netlist, library);
  Bench bench(netlist, circuit, variant);
  bench.measure_programs();
  const LinearModel model = fit(bench.measurements, least_model(bench, library_figures(library)));
  const Accuracy accuracy = judge(model, bench.measurements);

  CpuCalibration cpu;
  cpu.twin = twin_of(variant);
  for (std::size_t i = 0; i < bench.signals.size(); ++i)
    cpu.signals[bench.signals[i].name].toggle_pj = model.weights[i];
  set_figures(cpu, circuit, model, accuracy);
  cpu.sleep_pj = bench.sleep_pj();
  cpu.gated_tree_pj = bench.mean_clock_pj();
  cpu.ungated_tree_pj = circuit.clock_pj;

  Finding finding{cpu, accuracy};
  if (other != nullptr) {
    const LogicCost cost = cpu_cost(*other, bench.signals, variant);
    finding.other = {cost,
                     judge({cost.toggle_pj, cost.clock_pj + cost.idle_pj}, bench.measurements)};
  }
  return {cpu, finding};
}

}  // namespace ringvp::platform
