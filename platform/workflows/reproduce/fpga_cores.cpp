#include "platform/workflows/reproduce/fpga_cores.h"

#include <algorithm>

#include "platform/base/input_error.h"
#include "platform/base/process_pool.h"
#include "platform/workflows/export/rtl_sources.h"

namespace ringvp::platform {

void FpgaCores::ask(const Design& design, const std::vector<std::string>& without, Answer answer) {
  Core asked{exportable(design),
             {.dsps = std::ranges::count(without, "dsps") == 0,
              .block_rams = std::ranges::count(without, "block_rams") == 0}};
  asked.design.clock_gating = false;
  auto core = std::ranges::find_if(cores_, [&](const Core& known) {
    return known.options == asked.options && to_toml(known.design) == to_toml(asked.design);
  });
  // The largest cores are asked for last, and should start first.
  if (core == cores_.end()) core = cores_.insert(cores_.begin(), asked);
  core->answers.push_back(std::move(answer));
}

bool FpgaCores::map(unsigned jobs, Progress& progress) const {
  const auto map_core = [&](std::size_t index) {
    Console console;
    Simulation simulation(cores_[index].design, {}, console);
    FpgaResources core;
    for (const auto& [name, used] :
         map_to_xc7(rtl_sources(simulation, UserRtl(simulation.design())), cores_[index].options)
             .blocks) {
      if (name != "controller" && name != "bus") core += used;
    }
    return json::serialize(resources_record(core));
  };
  return run_in_processes(cores_.size(), jobs, map_core,
                          [&](std::size_t index, const TaskResult& result) {
                            if (!result.succeeded)
                              throw InputError("{}: {}", cores_[index].design.name, result.text);
                            for (const Answer& answer : cores_[index].answers)
                              answer(json::parse(result.text).as_object());
                            progress.advance();
                          });
}

}  // namespace ringvp::platform
