#include <fmt/core.h>
#include <cmath>
#include "platform/design/technology/figures.h"

namespace ringvp::platform {
namespace {

// No calibration is good to more than five digits.
double rounded(double value) { return std::strtod(fmt::format("{:.5g}", value).c_str(), nullptr); }

toml::table table_of(const NamedFigures& figures) {
  toml::table table;
  for (const auto& [key, value] : figures) {
    const std::size_t dot = key.find('.');
    toml::table& owner =
        dot == std::string::npos
            ? table
            : *table.emplace<toml::table>(key.substr(0, dot)).first->second.as_table();
    owner.insert(key.substr(dot + 1), rounded(*value));
  }
  return table;
}

template <typename Map, typename ValueOf>
toml::table on_one_line(const Map& map, ValueOf value_of) {
  toml::table table;
  for (const auto& [name, value] : map) table.insert(name, value_of(value));
  table.is_inline(true);
  return table;
}

toml::array entries_of(std::vector<Calibration> calibrations) {
  using Weight = Calibration::Weight;
  toml::array datapaths;
  for (Calibration& calibration : calibrations) {
    toml::table entry = table_of(figures_of(calibration));
    entry.insert("twin", calibration.twin);
    entry.insert("parameters",
                 on_one_line(calibration.parameters, [](unsigned value) { return value; }));
    entry.insert("bits", on_one_line(calibration.signals,
                                     [](Weight weight) { return std::llround(weight.bits); }));
    entry.insert("toggle_pj", on_one_line(calibration.signals,
                                          [](Weight weight) { return rounded(weight.toggle_pj); }));
    datapaths.push_back(std::move(entry));
  }
  return datapaths;
}

}  // namespace

std::string Corner::text() const {
  const std::string supply = volts ? fmt::format("{:g} V", *volts) : "";
  const std::string temperature = celsius ? fmt::format("{:g} °C", *celsius) : "";
  if (volts && celsius) return supply + ", " + temperature;
  return volts || celsius ? supply + temperature : "an unstated corner";
}

std::string to_toml(const Technology& technology) {
  Technology copy = technology;
  toml::array macros;
  for (Macro& macro : copy.macros) {
    toml::table entry = table_of(figures_of(macro));
    entry.insert("name", macro.name);
    entry.insert("words", macro.words);
    entry.insert("bits", macro.bits);
    entry.insert("ports", macro.ports);
    macros.push_back(std::move(entry));
  }
  NamedFigures figures = figures_of(copy);
  if (copy.corner.volts) figures.emplace_back("corner.volts", &*copy.corner.volts);
  if (copy.corner.celsius) figures.emplace_back("corner.celsius", &*copy.corner.celsius);
  toml::table file = table_of(figures);
  if (!macros.empty()) file.insert("macro", std::move(macros));
  if (!copy.datapaths.empty()) file.insert("datapath", entries_of(copy.datapaths));
  return '\n' + toml_text(file) + '\n';
}

std::string to_toml(const std::string& base, const std::vector<Calibration>& datapaths) {
  return toml_text(toml::table{{"base", base}, {"datapath", entries_of(datapaths)}}) + '\n';
}

}  // namespace ringvp::platform
