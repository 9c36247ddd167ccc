#include "platform/workflows/calibration/liberty/tables.h"

#include <algorithm>
#include <cmath>

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/strings.h"

namespace ringvp::platform {
namespace {

// The two entries of an axis to interpolate between, and how far along the value lies.
struct Bracket {
  std::size_t low, high;
  double share;
};

Bracket bracket(const std::vector<double>& axis, double value) {
  if (axis.size() == 1) return {0, 0, 0};
  const std::size_t high = std::upper_bound(axis.begin() + 1, axis.end() - 1, value) - axis.begin();
  return {high - 1, high, (value - axis[high - 1]) / (axis[high] - axis[high - 1])};
}

}  // namespace

double LookupTable::at(double slew, double load) const {
  if (values.empty()) return 0;
  const Bracket row = bracket(slews, slew);
  const Bracket column = bracket(loads, load);
  const auto along = [&](std::size_t index) {
    const double* entries = &values[index * loads.size()];
    return std::lerp(entries[column.low], entries[column.high], column.share);
  };
  return std::lerp(along(row.low), along(row.high), row.share);
}

LibertyTables::LibertyTables(const LibertyGroup& library, std::string path)
    : library_(library), path_(std::move(path)) {
  ns = unit(library, "time_unit", 's', 1e-9) * 1e9;
  pf = unit(library, "capacitive_load_unit", 'f', std::nullopt) * 1e12;
  volts = unit(library, "voltage_unit", 'v', 1);
  pj = pf * volts * volts;
  nw = unit(library, "leakage_power_unit", 'w', 1e-9) * 1e9;
  for (const LibertyGroup& group : library.groups) {
    if (group.type.ends_with("_template")) templates_[group.type[0] + group.name()] = &group;
  }
}

// Turns a unit such as "10ps" or (1, ff) into seconds or farads.
double LibertyTables::unit(const LibertyGroup& library, std::string_view attribute, char base,
                           std::optional<double> otherwise) const {
  const auto found = library.attributes.find(attribute);
  if (found == library.attributes.end()) {
    if (otherwise) return *otherwise;
    throw InputError("{}: the library has no {}, so its energies have no unit", path_, attribute);
  }
  std::string text;
  for (const std::string& part : found->second) text += lower_case(part);
  char* suffix = nullptr;
  const double count = std::strtod(text.c_str(), &suffix);
  double scale = 1;
  for (const std::string prefix : {"", "m", "u", "n", "p", "f"}) {
    if (count > 0 && std::isfinite(count) && trimmed(suffix) == prefix + base) return count * scale;
    scale /= 1000;
  }
  throw InputError("{}: {} is \"{}\", which is no unit such as 1n{}", path_, attribute,
                   printable(text), base);
}

std::vector<double> LibertyTables::numbers(const LibertyGroup& group,
                                           std::string_view attribute) const {
  std::vector<double> values;
  const auto found = group.attributes.find(attribute);
  if (found == group.attributes.end()) return values;
  for (const std::string& text : found->second) {
    constexpr const char* kSeparators = ", \t\n\\";
    for (std::size_t at = 0; (at = text.find_first_not_of(kSeparators, at)) != std::string::npos;) {
      char* end = nullptr;
      values.push_back(std::strtod(&text[at], &end));
      if (end == &text[at] || !std::isfinite(values.back())) {
        throw InputError("{}:{}: {} of this {} is not a number", path_, group.line, attribute,
                         printable(group.type));
      }
      at = end - text.data();
    }
  }
  return values;
}

std::optional<double> LibertyTables::number(const LibertyGroup& group,
                                            std::string_view attribute) const {
  const std::vector<double> values = numbers(group, attribute);
  if (values.size() > 1) {
    throw InputError("{}:{}: {} of this {} takes one number, such as 1.5", path_, group.line,
                     attribute, printable(group.type));
  }
  return values.empty() ? std::nullopt : std::optional(values[0]);
}

LookupTable LibertyTables::table(const LibertyGroup& group, std::string_view type,
                                 double unit) const {
  const LibertyGroup* source = group.first(type);
  if (source == nullptr) return {};
  // Timing and power templates have separate names: lu_table_template, power_lut_template.
  const auto shape = templates_.find((type.ends_with("power") ? 'p' : 'l') + source->name());
  LookupTable table{{0}, {0}};
  std::size_t slew_stride = 0;
  std::size_t load_stride = 0;
  std::size_t size = 1;
  for (const std::string axis : {"3", "2", "1"}) {
    if (shape == templates_.end()) break;
    const std::string variable = shape->second->text("variable_" + axis);
    if (variable.empty()) continue;
    std::vector<double> index = numbers(*source, "index_" + axis);
    if (index.empty()) index = numbers(*shape->second, "index_" + axis);
    if (index.empty() || std::ranges::adjacent_find(index, std::greater_equal()) != index.end()) {
      throw InputError("{}:{}: index_{} of this table does not rise", path_, source->line, axis);
    }
    const bool is_load = variable == "total_output_net_capacitance";
    for (double& value : index) value *= is_load ? pf : ns;
    // Any other axis, such as a second output's load, stays at its first entry.
    if (is_load || variable == "related_pin_transition") {
      table.loads = index;
      load_stride = size;
    } else if (variable.find("transition") != std::string::npos) {
      table.slews = index;
      slew_stride = size;
    }
    size *= index.size();
  }
  const std::vector<double> values = numbers(*source, "values");
  if (values.size() != size) {
    throw InputError("{}:{}: this table has {} values, but its template calls for {}", path_,
                     source->line, values.size(), size);
  }
  for (std::size_t slew = 0; slew < table.slews.size(); ++slew) {
    for (std::size_t load = 0; load < table.loads.size(); ++load) {
      table.values.push_back(values[slew * slew_stride + load * load_stride] * unit);
    }
  }
  return table;
}

LookupTable LibertyTables::energy(const LibertyGroup& power, Edge edge) const {
  if (power.first("power") != nullptr) return table(power, "power", pj);
  return table(power, edge == kRise ? "rise_power" : "fall_power", pj);
}

double LibertyTables::leakage_nw(const LibertyGroup& cell) const {
  if (const auto whole = number(cell, "cell_leakage_power")) return *whole * nw;
  std::map<std::string, double> by_state;
  for (const LibertyGroup* state : cell.all("leakage_power")) {
    by_state[state->text("when")] += number(*state, "value").value_or(0);
  }
  if (by_state.empty()) return number(library_, "default_cell_leakage_power").value_or(0) * nw;
  double sum = 0;
  for (const auto& [state, value] : by_state) sum += value;
  return sum / static_cast<double>(by_state.size()) * nw;
}

double LibertyTables::capacitance_pf(const LibertyGroup& pin) const {
  const double otherwise = number(library_, "default_input_pin_cap").value_or(0);
  return number(pin, "capacitance").value_or(otherwise) * pf;
}

double LibertyTables::argument(const LibertyGroup& group, std::size_t index) const {
  LibertyGroup holder{.type = group.type, .line = group.line};
  if (index < group.arguments.size()) holder.attributes["an argument"] = {group.arguments[index]};
  if (const auto value = number(holder, "an argument")) return *value;
  throw InputError("{}:{}: this {} has too few arguments", path_, group.line, group.type);
}

}  // namespace ringvp::platform
