#include "platform/simulation/debug/gdb_monitor.h"

#include <fmt/core.h>

#include "platform/base/strings.h"
#include "platform/base/table.h"
#include "platform/chip/chip.h"
#include "platform/simulation/run/diagnosis.h"

namespace ringvp::platform {
namespace {

std::string cycles_text(Simulation& simulation) {
  const traces::Activity activity = simulation.activity();
  return fmt::format("cycles {}\ninstructions {}\ntime {} us\n", activity.cycles,
                     activity.instructions,
                     figure(static_cast<double>(activity.cycles) / simulation.design().clock_mhz));
}

std::string energy_text(Simulation& simulation) {
  if (!simulation.workload().activity) return "energy is not counted (--activity off)\n";
  const traces::Tariff& tariff = simulation.costs().tariff;
  const traces::Energy energy = traces::price(tariff, simulation.activity());
  std::string text = fmt::format("energy {} nJ\n", figure(energy.total.energy_nj()));
  for (std::size_t i = 0; i < tariff.components.size(); ++i) {
    text += fmt::format("  {:<11}{} nJ\n", tariff.components[i].name,
                        figure(energy.components[i].energy_nj()));
  }
  return text;
}

std::string accelerators_text(Simulation& simulation) {
  const models::Subsystem& subsystem = simulation.chip().subsystem();
  if (subsystem.blocks().empty()) return "this design has no accelerators\n";
  std::string text;
  for (const models::Accelerator* block : subsystem.blocks_by_address())
    text += describe(*block) + '\n';
  return text;
}

}  // namespace

std::string monitor_text(Simulation& simulation, std::string_view command) {
  const std::string word = lower_case(trimmed(command));
  if (word == "cycles") return cycles_text(simulation);
  if (word == "energy") return energy_text(simulation);
  if (word == "accelerators") return accelerators_text(simulation);
  if (word.empty() || word == "status") {
    return cycles_text(simulation) + energy_text(simulation) + accelerators_text(simulation);
  }
  return "monitor takes cycles, energy, accelerators, status (all three) or reset\n";
}

}  // namespace ringvp::platform
