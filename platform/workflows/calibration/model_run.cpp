#include "platform/workflows/calibration/model_run.h"

#include <boost/describe.hpp>

#include "platform/base/input_error.h"
#include "platform/base/interruption.h"
#include "platform/base/json.h"
#include "platform/base/process_pool.h"
#include "platform/chip/chip.h"
#include "platform/design/components.h"
#include "platform/workflows/export/rtl_sources.h"

// A run comes back from its process as JSON.
namespace ringvp::models {
BOOST_DESCRIBE_STRUCT(LogicSize, (), (module, moving_bits, gates))
}  // namespace ringvp::models

namespace ringvp::platform {
BOOST_DESCRIBE_STRUCT(ControlLogic, (), (component, size, slices))
BOOST_DESCRIBE_STRUCT(BusTraffic::Access, (), (setup, write, fails, address, strobes, data))
BOOST_DESCRIBE_STRUCT(BusTraffic::Beat, (), (write, fails, address, wait_states, bytes))
BOOST_DESCRIBE_STRUCT(BusTraffic::Levels, (), (from, interrupts))
BOOST_DESCRIBE_STRUCT(BusTraffic, (), (accesses, beats, levels, end))
BOOST_DESCRIBE_STRUCT(ModelRun::Counts, (), (busy_cycles, activity, events, dynamic_pj))
BOOST_DESCRIBE_STRUCT(ModelRun::Region, (), (name, first, end, components))
BOOST_DESCRIBE_STRUCT(ModelRun, (), (sources, logic, traffic, regions))

namespace {

class RegionCounter final : public RunObserver {
 public:
  RegionCounter(Simulation& simulation, ModelRun& run) : simulation_(simulation), run_(run) {}

  void region_ended(const std::string& name, const traces::Activity& spent) override {
    if (spent.core_cycles == 0) return;
    const traces::Tariff& tariff = simulation_.costs().tariff;
    ModelRun::Region& region = run_.regions.emplace_back(
        ModelRun::Region{name, simulation_.now() - spent.cycles, simulation_.now()});
    auto count = spent.counts.begin();
    for (const traces::Tariff::OfProbe& priced : tariff.probes) {
      const std::string& owner = tariff.components[priced.owner].name;
      const bool is_of_dma =
          owner == component::kBus && priced.probe != &simulation_.chip().cpu().bus.probe();
      for (std::size_t i = 0; i < priced.signal_pj.size(); ++i, ++count) {
        const traces::Signal& signal = priced.probe->signals()[i];
        const std::string& payer = tariff.components[priced.payer(i)].name;
        const bool is_activity = payer == component::kPolyRam ? signal.is_access() : !is_of_dma;
        ModelRun::Counts& counts = region.components[payer];
        if (is_activity)
          (signal.kind == traces::SignalKind::events ? counts.events : counts.activity) +=
              static_cast<double>(*count);
      }
      region.components[owner].busy_cycles += static_cast<double>(*count++);
    }
    const traces::Energy energy = price(tariff, spent);
    for (std::size_t i = 0; i < tariff.components.size(); ++i)
      region.components[tariff.components[i].name].dynamic_pj =
          1000 * energy.components[i].dynamic_nj;
  }

 private:
  Simulation& simulation_;
  ModelRun& run_;
};

ModelRun run_model(const Design& design, std::uint64_t seed) {
  Console console;
  Simulation simulation(design, {.seed = seed, .until = each_operation_once(design)}, console);
  ModelRun run{.logic = control_logic_of(simulation.chip().subsystem(), design)};
  for (const auto& [path, text] : rtl_sources(simulation, UserRtl(simulation.design())))
    run.sources.emplace_back(path.filename(), text);
  RegionCounter counter(simulation, run);
  simulation.add(counter);
  const BusRecording recording(simulation);
  const Exit exit = simulation.run().exit;
  if (exit.code != 0) throw InputError("{}", exit.failure());
  run.traffic = recording.traffic();
  return run;
}

}  // namespace

std::vector<ModelRuns> run_models(const std::vector<Design>& designs, unsigned jobs) {
  std::vector<ModelRuns> runs(designs.size());
  run_in_processes(
      2 * designs.size(), jobs,
      [&](std::size_t index) {
        return json::serialize(json::value_from(run_model(designs[index / 2], 1 + index % 2)));
      },
      [&](std::size_t index, const TaskResult& result) {
        const std::string& name = designs[index / 2].name;
        if (!result.succeeded) throw InputError("{}: {}", name, result.text);
        ModelRuns& pair = runs[index / 2];
        pair.label = name;
        (index % 2 == 0 ? pair.training : pair.judging) =
            json::value_to<ModelRun>(json::parse(result.text));
      });
  stop_if_interrupted();
  return runs;
}

}  // namespace ringvp::platform
