#include "platform/workflows/calibration/liberty/wire_load.h"

#include <cmath>

namespace ringvp::platform {

double WireLoad::pf(double fanout) const {
  if (pf_by_fanout.empty() || fanout == 0) return 0;
  const auto above = pf_by_fanout.lower_bound(fanout);
  if (above == pf_by_fanout.begin()) return above->second;
  const auto [low, low_pf] = *std::prev(above);
  if (above == pf_by_fanout.end()) return low_pf + (fanout - low) * pf_per_further_pin;
  return std::lerp(low_pf, above->second, (fanout - low) / (above->first - low));
}

WireLoads::WireLoads(const LibertyGroup& library, const LibertyTables& tables) {
  std::map<std::string, WireLoad> models;
  for (const LibertyGroup* group : library.all("wire_load")) {
    const double pf_per_length = tables.number(*group, "capacitance").value_or(0) * tables.pf;
    WireLoad& model = models[group->name()];
    model.pf_per_further_pin = tables.number(*group, "slope").value_or(0) * pf_per_length;
    for (const LibertyGroup* row : group->all("fanout_length")) {
      model.pf_by_fanout[tables.argument(*row, 0)] = tables.argument(*row, 1) * pf_per_length;
    }
  }
  if (const auto named = models.find(library.text("default_wire_load")); named != models.end()) {
    by_least_area_[0] = named->second;
    return;
  }
  const std::string chosen = library.text("default_wire_load_selection");
  for (const LibertyGroup* selection : library.all("wire_load_selection")) {
    if (!chosen.empty() && selection->name() != chosen) continue;
    for (const LibertyGroup* row : selection->all("wire_load_from_area")) {
      const double least_area = tables.argument(*row, 0);
      by_least_area_[least_area] = models[row->arguments.back()];
    }
  }
}

WireLoad WireLoads::for_area(double area) const {
  if (empty()) return {};
  const auto above = by_least_area_.upper_bound(area);
  return (above == by_least_area_.begin() ? above : std::prev(above))->second;
}

}  // namespace ringvp::platform
