#include "platform/results/acquisition_records.h"

#include <filesystem>
#include "platform/base/quoting.h"
#include "platform/results/records.h"
#include "platform/simulation/acquisition/selection.h"

namespace ringvp::platform {

json::object acquisition_record(const Simulation& simulation, const AcquisitionPlan& plan) {
  const auto array_of = [](const std::vector<std::string>& words) {
    json::array array;
    for (const std::string& word : words) array.emplace_back(printable(word));
    return array;
  };
  return {{"name", simulation.design().name},
          {"design", design_record(simulation.design())},
          {"seed", simulation.workload().seed},
          {"arguments", array_of(simulation.workload().arguments)},
          {"region", plan.region},
          {"requested_count", plan.count},
          {"components", array_of(names_of(simulation.costs().tariff, plan.components))},
          {"first_cycle", plan.sampling.from},
          {"window_cycles", plan.sampling.window},
          {"noise_pj", plan.sampling.noise_pj}};
}

json::object trace_set_plan_record(const Simulation& simulation, const Acquisition& acquisition) {
  json::object record = acquisition_record(simulation, acquisition.plan());
  record["samples"] = acquisition.tally().samples;
  record["scale_pj"] = acquisition.scale_pj();
  return record;
}

json::object trace_set_record(const Simulation& simulation, const Acquisition& acquisition,
                              const TraceSetFiles& files) {
  json::object record = trace_set_plan_record(simulation, acquisition);
  const Acquisition::Tally& tally = acquisition.tally();
  record.insert({{"count", tally.count},
                 {"min_cycles", tally.min_cycles},
                 {"max_cycles", tally.max_cycles},
                 {"padded", tally.padded},
                 {"overruns", tally.overruns},
                 {"clipped", tally.clipped}});
  json::object& attachments = record["attachments"].emplace_object();
  for (const auto& [name, bytes, file] : files.attachments()) {
    attachments[name] = {
        {"bytes", bytes},
        {"file", file == nullptr
                     ? json::value(nullptr)
                     : json::string(std::filesystem::path(file->path()).filename().string())}};
  }
  return record;
}

}  // namespace ringvp::platform
