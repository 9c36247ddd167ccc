#include "platform/design/technology/technology.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/design/design_file.h"
#include "platform/design/technology/calibration_entry.h"
#include "platform/design/technology/figures.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kMostDatapaths = 4096;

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

void add_calibrations(Technology& technology, const TomlEntry& entry) {
  const toml::array* list = entry.node->as_array();
  if (list == nullptr || !list->is_array_of_tables()) {
    throw InputError("{}: each datapath is a table headed [[datapath]]", location_of(*entry.node));
  }
  if (technology.datapaths.size() + list->size() > kMostDatapaths) {
    throw InputError("{}: a technology and its bases may have at most {} datapaths",
                     location_of(*entry.node), kMostDatapaths);
  }
  for (const toml::node& node : *list) {
    Calibration calibration = read_calibration(*node.as_table());
    std::erase_if(technology.datapaths, [&](const Calibration& earlier) {
      return earlier.twin == calibration.twin && earlier.parameters == calibration.parameters;
    });
    technology.datapaths.push_back(std::move(calibration));
  }
}

void rescale(Technology& technology, const Scale& scale) {
  scale.apply(figures_of(technology));
  for (Calibration& calibration : technology.datapaths) {
    scale.apply(figures_of(calibration));
    for (auto& [name, weight] : calibration.signals) weight.toggle_pj *= scale.energy;
    calibration.scaled = true;
  }
}

// `from` is the file that names this one as its base, and `origin` where it does.
void read_into(Technology& technology, const std::string& name, const std::string& from,
               const std::string& origin) {
  const std::string path = locate(name, "technologies", from);
  if (path.empty()) {
    throw InputError("{}the technology '{}' is neither 45nm-scaled, osu018 nor a file", origin,
                     printable(name));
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

  const NamedFigures figures = figures_of(technology);
  for (const TomlEntry& entry : entries) {
    if (entry.key == "datapath" || entry.key.starts_with("datapath.")) {
      add_calibrations(technology, entry);
    } else if (entry.key != "base" && !entry.key.starts_with("scale.")) {
      assign(figures, entry, {"base", "datapath", "scale.energy", "scale.leakage", "scale.speed"});
    }
  }
  if (base == entries.end()) {
    require_all(figures, entries, path, "; set it, or start from base = \"45nm-scaled\"");
  }
}

}  // namespace

Technology read_technology(const std::string& name_or_path) {
  Technology technology;
  read_into(technology, name_or_path, "", "");
  return technology;
}

}  // namespace ringvp::platform
