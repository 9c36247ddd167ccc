#include "platform/design/technology/figures.h"

#include <algorithm>
#include <cmath>
#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/strings.h"
#include "platform/base/suggestions.h"

namespace ringvp::platform {

NamedFigures figures_of(Technology& technology) {
  NamedFigures figures = {{"cells.gate_toggle_pj", &technology.cells.gate_toggle_pj},
                          {"cells.gate_leakage_nw", &technology.cells.gate_leakage_nw},
                          {"cells.flop_clock_pj", &technology.cells.flop_clock_pj},
                          {"cells.flop_toggle_pj", &technology.cells.flop_toggle_pj},
                          {"cells.flop_ge", &technology.cells.flop_ge},
                          {"sram.access_pj", &technology.sram.access_pj},
                          {"sram.pin_toggle_pj", &technology.sram.pin_toggle_pj},
                          {"sram.area_ge", &technology.sram.area_ge},
                          {"sram.leakage_nw_per_ge", &technology.sram.leakage_nw_per_ge},
                          {"sram.overwrite_pj", &technology.sram.overwrite_pj},
                          {"cpu.clock_pj", &technology.cpu.clock_pj},
                          {"cpu.toggle_pj", &technology.cpu.toggle_pj},
                          {"cpu.area_ge", &technology.cpu.area_ge},
                          {"controller.clock_pj", &technology.controller.clock_pj},
                          {"controller.toggle_pj", &technology.controller.toggle_pj},
                          {"controller.area_ge", &technology.controller.area_ge},
                          {"bus.toggle_pj", &technology.bus.toggle_pj},
                          {"bus.wire_ge", &technology.bus.wire_ge}};
  for (auto& [twin, cpu] : technology.cpus)
    std::ranges::copy(figures_of(cpu), std::back_inserter(figures));
  return figures;
}

NamedFigures optional_figures_of(Technology& technology) {
  return {{"flash.read_pj", &technology.flash.read_pj},
          {"flash.kib_area_ge", &technology.flash.kib_area_ge},
          {"flash.kib_leakage_uw", &technology.flash.kib_leakage_uw},
          {"power.off_fraction", &technology.power.off_fraction},
          {"power.wake_gate_pj", &technology.power.wake_gate_pj},
          {"power.inrush_uw", &technology.power.inrush_uw}};
}

NamedFigures figures_of(Calibration& calibration) {
  return {{"clock_pj", &calibration.clock_pj},
          {"area_ge", &calibration.area_ge},
          {"leakage_uw", &calibration.leakage_uw},
          {"fmax_mhz", &calibration.fmax_mhz},
          {"worst_error", &calibration.worst_error}};
}

NamedFigures figures_of(CpuCalibration& cpu) {
  NamedFigures figures = figures_of(static_cast<Calibration&>(cpu));
  figures.insert(figures.end(), {{"sleep_pj", &cpu.sleep_pj},
                                 {"gated_tree_pj", &cpu.gated_tree_pj},
                                 {"ungated_tree_pj", &cpu.ungated_tree_pj}});
  for (auto& [key, value] : figures) key.insert(0, cpu.twin + '.');
  for (auto& [name, weight] : cpu.signals)
    figures.emplace_back(cpu.twin + '.' + name + "_pj", &weight.toggle_pj);
  return figures;
}

NamedFigures figures_of(Macro& macro) {
  return {{"read_pj", &macro.read_pj},
          {"write_pj", &macro.write_pj},
          {"pin_toggle_pj", &macro.pin_toggle_pj},
          {"area_ge", &macro.area_ge},
          {"leakage_uw", &macro.leakage_uw}};
}

double amount(const TomlEntry& entry) {
  const double largest = entry.key.ends_with("_fraction") ? 1 : 1e12;
  const double value = entry.node->is_number() ? entry.node->value_or(-1.0) : -1;
  const bool positive =
      entry.key.ends_with("_mhz") || entry.key == "scale.speed" || entry.key == "power.inrush_uw";
  if ((positive ? value > 0 : value >= 0) && value <= largest) return value;
  throw InputError("{}: {} takes a number {} 0, up to {:g}, without quotes",
                   location_of(*entry.node), printable(entry.key), positive ? "above" : "from",
                   largest);
}

unsigned whole_amount(const TomlEntry& entry) {
  const double value = amount(entry);
  if (value == std::floor(value) && value <= UINT32_MAX) return static_cast<unsigned>(value);
  throw InputError("{}: {} takes a whole number of 32 bits", location_of(*entry.node), entry.key);
}

std::string text_of(const TomlEntry& entry) {
  if (const auto text = entry.node->value_exact<std::string>()) return std::string(trimmed(*text));
  throw InputError("{}: {} takes a name in quotes", location_of(*entry.node), entry.key);
}

void assign(const NamedFigures& figures, const TomlEntry& entry,
            std::initializer_list<const char*> others) {
  for (const auto& [key, value] : figures) {
    if (key == entry.key) return void(*value = amount(entry));
  }
  std::vector<std::string> valid(others.begin(), others.end());
  for (const auto& figure : figures) valid.push_back(figure.first);
  throw InputError("{}: a technology has no key {}; the nearest is {}", location_of(*entry.node),
                   printable(entry.key), nearest(entry.key, valid));
}

void require_all(const NamedFigures& figures, const std::vector<TomlEntry>& entries,
                 const std::string& where, std::string_view advice) {
  for (const auto& figure : figures) {
    if (std::ranges::find(entries, figure.first, &TomlEntry::key) != entries.end()) continue;
    throw InputError("{}: {} is missing{}", where, figure.first, advice);
  }
}

}  // namespace ringvp::platform
