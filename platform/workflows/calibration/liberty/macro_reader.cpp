#include "platform/workflows/calibration/liberty/macro_reader.h"

#include <algorithm>
#include <cmath>
#include <regex>

#include "platform/base/strings.h"

namespace ringvp::platform {
namespace {

// The energy of a pin's rise and fall, for each `when`.
using Cases = std::map<std::string, double>;

Cases cases_of(const LibertyGroup& pin, const LibertyTables& tables) {
  Cases cases;
  for (const LibertyGroup* power : pin.all("internal_power")) {
    for (const Edge edge : {kRise, kFall}) {
      const LookupTable table = tables.energy(*power, edge);
      if (!table.values.empty()) cases[power->text("when")] += table.values[0];
    }
  }
  return cases;
}

double mean_of(const Cases& cases) {
  double sum = 0;
  for (const auto& [condition, pj] : cases) sum += pj / static_cast<double>(cases.size());
  return sum;
}

// Gives the level that a condition requires of each pin that it fixes.
std::map<std::string, bool> levels_in(const std::string& condition) {
  static const std::regex name(R"([A-Za-z_][\w\[\]]{0,99})");
  Variables variables;
  for (std::sregex_iterator at(condition.begin(), condition.end(), name), end;
       at != end && variables.size() < kInputTables.size(); ++at) {
    variables.emplace(at->str(), kInputTables[variables.size()]);
  }
  std::map<std::string, bool> levels;
  const std::optional<TruthTable> holds = truth_table_of(condition, variables);
  for (const auto& [pin, high] : variables) {
    if (holds && ((*holds & high) == 0 || (*holds & ~high) == 0))
      levels[pin] = (*holds & high) != 0;
  }
  return levels;
}

// Liberty does not say which condition is a write. The cheap ones are those of a macro that is not
// selected; the pin that all others share is its select; and a write enable has that polarity.
void price_accesses(Macro& macro, Cases cases) {
  const double dearest = std::ranges::max_element(cases, {}, &Cases::value_type::second)->second;
  std::erase_if(cases, [&](const auto& entry) { return entry.second < dearest / 4; });
  std::map<std::string, bool> shared = levels_in(cases.begin()->first);
  for (const auto& [condition, pj] : cases) {
    std::map<std::string, bool> levels = levels_in(condition);
    std::erase_if(shared, [&](const auto& pin) { return std::ranges::count(levels, pin) == 0; });
  }
  const bool active_level = !shared.empty() && shared.begin()->second;
  std::array<double, 2> least = {HUGE_VAL, HUGE_VAL};
  for (const auto& [condition, pj] : cases) {
    for (const auto& [pin, level] : levels_in(condition)) {
      if (lower_case(pin).find("we") == std::string::npos || shared.contains(pin)) continue;
      double& kind = least[level == active_level ? 1 : 0];
      kind = std::min(kind, pj);
    }
  }
  const bool told_apart = std::isfinite(least[0] + least[1]);
  macro.read_pj = told_apart ? least[0] : mean_of(cases);
  macro.write_pj = told_apart ? least[1] : mean_of(cases);
}

const LibertyGroup* clock_of(const LibertyGroup& cell, const LibertyGroup& write) {
  for (const LibertyGroup* pin : cell.all("pin")) {
    if (pin->name() == write.text("clocked_on")) return pin;
  }
  return nullptr;
}

}  // namespace

std::optional<Macro> read_macro(const LibertyGroup& cell, const LibertyTables& tables,
                                double volts) {
  const LibertyGroup& memory = *cell.first("memory");
  std::vector<const LibertyGroup*> written = cell.all("bus");
  const auto read_ports = std::ranges::count_if(
      written, [](const LibertyGroup* bus) { return bus->first("memory_read") != nullptr; });
  std::erase_if(written, [](const auto* bus) { return bus->first("memory_write") == nullptr; });
  const double address_bits = tables.number(memory, "address_width").value_or(0);
  const double bits = tables.number(memory, "word_width").value_or(0);
  if (written.empty() || address_bits < 1 || address_bits > 24 || bits < 1 || bits > 4096)
    return {};
  const LibertyGroup& data = *written[0];
  const LibertyGroup* clock = clock_of(cell, *data.first("memory_write"));
  const Cases accesses = clock == nullptr ? Cases() : cases_of(*clock, tables);
  if (mean_of(accesses) <= 0) return {};

  const LibertyGroup* bit = data.first("pin");
  const bool bit_has_power = bit != nullptr && bit->first("internal_power") != nullptr;
  Macro macro{.name = cell.name(),
              .words = 1U << static_cast<unsigned>(address_bits),
              .bits = static_cast<unsigned>(bits),
              .ports = static_cast<unsigned>(std::clamp(read_ports, 1L, std::ssize(written))),
              .pin_toggle_pj = (mean_of(cases_of(bit_has_power ? *bit : data, tables)) +
                                tables.capacitance_pf(data) * volts * volts) /
                               2,
              .area_ge = tables.number(cell, "area").value_or(0),
              .leakage_uw = tables.leakage_nw(cell) / 1000};
  price_accesses(macro, accesses);
  return macro;
}

}  // namespace ringvp::platform
