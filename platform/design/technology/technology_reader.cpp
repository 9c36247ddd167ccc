#include "platform/design/technology/technology.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "models/cpu/wires.h"
#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/design/design_file.h"
#include "platform/design/keys.h"
#include "platform/design/technology/calibration_entry.h"
#include "platform/design/technology/figures.h"
#include "platform/design/technology/macro_entry.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kMostEntries = 4096;

struct Scale {
  double energy = 1, leakage = 1, speed = 1;

  // A figure's name says what it is.
  void apply(const NamedFigures& figures) const {
    for (const auto& [key, value] : figures) {
      if (key.ends_with("_pj")) *value *= energy;
      if (key.ends_with("_mhz")) *value *= speed;
      if (key.find("leakage") != std::string::npos) *value *= leakage;
    }
  }
};

// An entry replaces an earlier one that `is_same` as it.
template <typename Item, typename Read, typename IsSame>
void add_entries(std::vector<Item>& items, const TomlEntry& entry, Read read, IsSame is_same) {
  const std::string kind = entry.key.substr(0, entry.key.find('.'));
  const toml::array* list = entry.node->as_array();
  if (list == nullptr || !list->is_array_of_tables()) {
    throw InputError("{0}: each {1} is a table headed [[{1}]]", location_of(*entry.node), kind);
  }
  if (items.size() + list->size() > kMostEntries) {
    throw InputError("{}: a technology and its bases may have at most {} {}s",
                     location_of(*entry.node), kMostEntries, kind);
  }
  for (const toml::node& node : *list) {
    Item item = read(*node.as_table());
    std::erase_if(items, [&](const Item& earlier) { return is_same(earlier, item); });
    items.push_back(std::move(item));
  }
}

double temperature_of(const TomlEntry& entry) {
  const double celsius = entry.node->is_number() ? entry.node->value_or(NAN) : NAN;
  if (celsius > -274 && celsius < 1000) return celsius;
  throw InputError("{}: {} takes a temperature, without quotes", location_of(*entry.node),
                   entry.key);
}

CpuCalibration blank_cpu(const std::string& twin) {
  CpuCalibration cpu;
  cpu.twin = twin;
  for (const traces::Signal& signal : models::cpu_signals(models::CpuProbe::core))
    cpu.signals[signal.name] = {};
  return cpu;
}

// `is_whole` says that the file has no base.
void read_entries(Technology& technology, const std::vector<TomlEntry>& entries,
                  const std::string& path, bool is_whole) {
  const auto has_table = [&](std::string_view prefix) {
    return std::ranges::any_of(entries, [&](auto& entry) { return entry.key.starts_with(prefix); });
  };
  // A file that sets an estimate means it to be used, whatever its base has in its place.
  if (has_table("cpu.")) technology.cpus.clear();
  if (has_table("sram.")) technology.macros.clear();
  std::erase_if(technology.datapaths, [&](const Calibration& known) {
    return (known.twin == "controller_block" && has_table("controller.")) ||
           (known.twin == "register_bus" && has_table("bus."));
  });
  std::vector<CpuCalibration*> added_cpus;
  for (const models::CpuVariant variant : kIbexVariants) {
    const std::string twin = twin_of(variant);
    if (has_table(twin + '.') && !technology.cpus.contains(twin))
      added_cpus.push_back(&(technology.cpus[twin] = blank_cpu(twin)));
  }
  NamedFigures figures = figures_of(technology);
  NamedFigures settable = optional_figures_of(technology);
  settable.insert(settable.begin(), figures.begin(), figures.end());

  for (const TomlEntry& entry : entries) {
    const std::string_view table = std::string_view(entry.key).substr(0, entry.key.find('.'));
    if (table == "datapath") {
      add_entries(technology.datapaths, entry, read_calibration, [](auto& a, auto& b) {
        return a.twin == b.twin && a.parameters == b.parameters;
      });
    } else if (table == "macro") {
      add_entries(technology.macros, entry, read_macro_entry,
                  [](auto& a, auto& b) { return !a.name.empty() && a.name == b.name; });
    } else if (entry.key == "corner.volts") {
      technology.corner.volts = amount(entry);
    } else if (entry.key == "corner.celsius") {
      technology.corner.celsius = temperature_of(entry);
    } else if (entry.key != "base" && !entry.key.starts_with("scale.")) {
      assign(settable, entry,
             {"base", "datapath", "macro", "corner.volts", "corner.celsius", "scale.energy",
              "scale.leakage", "scale.speed"});
    }
  }
  for (CpuCalibration* cpu : added_cpus) require_all(figures_of(*cpu), entries, path, "");
  if (!is_whole) return;
  std::erase_if(figures, [](const auto& figure) { return figure.first == "sram.overwrite_pj"; });
  require_all(figures, entries, path, "; set it, or start from base = \"45nm-scaled\"");
}

void rescale(Technology& technology, const Scale& scale) {
  scale.apply(figures_of(technology));
  scale.apply(optional_figures_of(technology));
  technology.corner = {};
  for (Calibration& calibration : technology.datapaths) {
    scale.apply(figures_of(calibration));
    for (auto& [name, weight] : calibration.signals) weight.toggle_pj *= scale.energy;
    calibration.scaled = true;
  }
  for (Macro& macro : technology.macros) {
    scale.apply(figures_of(macro));
    macro.scaled = true;
  }
  for (auto& [twin, cpu] : technology.cpus) cpu.scaled = true;
}

// `from` is the file that names this one as its base, and `origin` where it does.
void read_into(Technology& technology, const std::string& name, const std::string& from,
               const std::string& origin) {
  const std::string path = locate(name, "technologies", from);
  if (path.empty()) {
    throw InputError("{}the technology '{}' is neither {} nor a file", origin, printable(name),
                     kBundledTechnologies);
  }
  for (const std::string& earlier : technology.files) {
    std::error_code ignored;
    if (!std::filesystem::equivalent(earlier, path, ignored)) continue;
    throw InputError("{}the technology {} is its own base", origin, path);
  }
  if (technology.files.size() > kMostBases) {
    throw InputError("{}the chain of bases is longer than {}", origin, kMostBases);
  }
  technology.files.push_back(path);
  const toml::table table = read_toml(path);
  refuse_empty_tables(table);
  const std::vector<TomlEntry> entries = flatten(table);
  const auto base = std::ranges::find(entries, "base", &TomlEntry::key);
  if (base != entries.end()) {
    read_into(technology, text_of(*base), path, location_of(*base->node) + ": ");
  }

  Scale scale;
  bool scales = false;
  for (const TomlEntry& entry : entries) {
    if (!entry.key.starts_with("scale.")) continue;
    if (base == entries.end()) {
      throw InputError("{}: a scale needs a base to apply to", location_of(*entry.node));
    }
    assign({{"scale.energy", &scale.energy},
            {"scale.leakage", &scale.leakage},
            {"scale.speed", &scale.speed}},
           entry, {});
    scales = true;
  }
  if (scales) rescale(technology, scale);
  read_entries(technology, entries, path, base == entries.end());
}

}  // namespace

Technology read_technology(const std::string& name_or_path) {
  Technology technology;
  read_into(technology, name_or_path, "", "");
  return technology;
}

}  // namespace ringvp::platform
