#include "platform/design/technology/technology.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "platform/base/assets.h"
#include "platform/base/input_error.h"
#include "platform/base/spelling.h"
#include "platform/base/text_file.h"
#include "platform/design/design_file.h"

namespace ringvp {
namespace {

constexpr std::size_t kMostDatapaths = 4096;
constexpr std::size_t kMostDatapathKeys = 1024;

using Figures = std::vector<std::pair<std::string, double*>>;

Figures figures_of(Technology& t) {
  return {{"cells.gate_toggle_pj", &t.cells.gate_toggle_pj},
          {"cells.gate_leakage_nw", &t.cells.gate_leakage_nw},
          {"cells.flop_clock_pj", &t.cells.flop_clock_pj},
          {"cells.flop_toggle_pj", &t.cells.flop_toggle_pj},
          {"cells.flop_ge", &t.cells.flop_ge},
          {"sram.access_pj", &t.sram.access_pj},
          {"sram.pin_toggle_pj", &t.sram.pin_toggle_pj},
          {"sram.area_ge", &t.sram.area_ge},
          {"sram.leakage_nw_per_ge", &t.sram.leakage_nw_per_ge},
          {"cpu.clock_pj", &t.cpu.clock_pj},
          {"cpu.toggle_pj", &t.cpu.toggle_pj},
          {"cpu.area_ge", &t.cpu.area_ge},
          {"controller.clock_pj", &t.controller.clock_pj},
          {"controller.toggle_pj", &t.controller.toggle_pj},
          {"controller.area_ge", &t.controller.area_ge},
          {"bus.toggle_pj", &t.bus.toggle_pj},
          {"bus.wire_ge", &t.bus.wire_ge}};
}

Figures figures_of(Calibration& c) {
  return {{"clock_pj", &c.clock_pj},
          {"area_ge", &c.area_ge},
          {"leakage_uw", &c.leakage_uw},
          {"fmax_mhz", &c.fmax_mhz}};
}

struct Scale {
  double energy = 1, leakage = 1, speed = 1;

  // A figure's name says what it is.
  void apply(const Figures& figures) const {
    for (const auto& [key, value] : figures) {
      if (key.ends_with("_pj")) *value *= energy;
      if (key.ends_with("_mhz")) *value *= speed;
      if (key.find("leakage") != std::string::npos) *value *= leakage;
    }
  }
};

double amount(const TomlEntry& entry) {
  constexpr double kLargest = 1e12;
  const double value = entry.node->is_number() ? entry.node->value_or(-1.0) : -1;
  const bool positive = entry.key.ends_with("_mhz") || entry.key == "scale.speed";
  if ((positive ? value > 0 : value >= 0) && value <= kLargest) return value;
  throw InputError("{}: {} takes a number {} 0, up to {:g}, without quotes",
                   location_of(*entry.node), printable(entry.key), positive ? "above" : "from",
                   kLargest);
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

// `others` are the valid keys that are not figures.
void assign(const Figures& figures, const TomlEntry& entry, std::vector<std::string> others) {
  for (const auto& [key, value] : figures) {
    if (key == entry.key) return void(*value = amount(entry));
    others.push_back(key);
  }
  throw InputError("{}: a technology has no key {}; the nearest is {}", location_of(*entry.node),
                   printable(entry.key), nearest(entry.key, others));
}

void require_all(const Figures& figures, const std::vector<TomlEntry>& entries,
                 const std::string& where, std::string_view advice) {
  for (const auto& figure : figures) {
    if (std::ranges::find(entries, figure.first, &TomlEntry::key) != entries.end()) continue;
    throw InputError("{}: {} is missing{}", where, figure.first, advice);
  }
}

// A misspelt name would fit no datapath, and so be ignored.
void require_twin(const std::string& twin, const std::string& where) {
  static const std::vector<std::string> twins = [] {
    std::vector<std::string> names;
    std::error_code missing;  // a run does not need the Verilog
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(asset_path("rtl"), missing)) {
      if (entry.path().extension() == ".v")
        names.push_back(lower_case(entry.path().stem().c_str()));
    }
    return names;
  }();
  if (twins.empty() || std::ranges::count(twins, twin) != 0) return;
  throw InputError("{}: there is no twin '{}'; the nearest is {}", where, twin.substr(0, 100),
                   nearest(twin, twins));
}

Calibration read_calibration(const toml::table& table) {
  Calibration calibration;
  const Figures figures = figures_of(calibration);
  const std::vector<TomlEntry> entries = flatten(table);
  const std::string where = location_of(table);
  if (entries.size() > kMostDatapathKeys) {
    throw InputError("{}: this datapath has more than {} keys", where, kMostDatapathKeys);
  }
  for (const TomlEntry& entry : entries) {
    const std::string name = entry.key.substr(entry.key.find('.') + 1);
    if (entry.key == "twin") {
      calibration.twin = lower_case(text_of(entry));
    } else if (entry.key.starts_with("parameters.")) {
      calibration.parameters[name] = whole_amount(entry);
    } else if (entry.key.starts_with("bits.")) {
      calibration.signals[name].bits = amount(entry);
    } else if (entry.key.starts_with("toggle_pj.")) {
      calibration.signals[name].toggle_pj = amount(entry);
    } else {
      assign(figures, entry, {"twin", "parameters", "bits", "toggle_pj"});
    }
  }
  if (calibration.twin.empty()) throw InputError("{}: this datapath names no twin", where);
  require_all(figures, entries, where, " from this datapath");
  for (const auto& [name, weight] : calibration.signals) {
    if (weight.bits < 1) throw InputError("{}: bits.{} is missing or 0", where, printable(name));
    require_all({{"toggle_pj." + name, nullptr}}, entries, where, " from this datapath");
  }
  require_twin(calibration.twin, where);
  return calibration;
}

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

// Parsing every datapath would take much of a short run's time. A bundled file is as `to_toml`
// wrote it and needs no checking, so those of other twins are cut out first.
toml::table read_bundled(const std::string& path, const Twins& twins) {
  constexpr std::string_view kHeading = "[[datapath]]\ntwin = \"";
  const std::string text = read_text(path, 4);
  std::size_t next = text.find(kHeading);
  std::string kept = text.substr(0, next);
  while (next != std::string::npos) {
    const std::size_t start = next;
    const std::size_t name = start + kHeading.size();
    next = text.find(kHeading, name);
    if (twins.contains(text.substr(name, text.find('"', name) - name))) {
      kept.append(text, start, next - start);
    }
  }
  return toml::parse(kept, path);
}

// `from` is the file that names this one as its base, and `origin` where it does.
void read_into(Technology& technology, const std::string& name, const std::string& from,
               const std::string& origin, const std::optional<Twins>& twins) {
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
  const bool bundled = path.starts_with(asset_path("technologies/"));
  const toml::table table = bundled && twins ? read_bundled(path, *twins) : read_toml(path);
  refuse_empty_tables(table);
  const std::vector<TomlEntry> entries = flatten(table);
  const auto base = std::ranges::find(entries, "base", &TomlEntry::key);
  if (base != entries.end()) {
    read_into(technology, text_of(*base), path, location_of(*base->node) + ": ", twins);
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

  const Figures figures = figures_of(technology);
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

template <typename Map, typename Value>
std::string inline_table(const Map& map, Value value_of) {
  std::vector<std::string> pairs;
  pairs.reserve(map.size());
  for (const auto& [name, value] : map) pairs.push_back(name + " = " + value_of(value));
  return fmt::format("{{ {} }}", fmt::join(pairs, ", "));
}

std::string rounded(double value) { return fmt::format("{:.5g}", value); }

}  // namespace

Technology read_technology(const std::string& name_or_path, const std::optional<Twins>& twins) {
  Technology technology;
  read_into(technology, name_or_path, "", "", twins);
  return technology;
}

std::string to_toml(const Technology& technology) {
  using Weight = Calibration::Weight;
  Technology copy = technology;
  std::string text;
  std::string section;
  for (const auto& [key, value] : figures_of(copy)) {
    const std::size_t dot = key.find('.');
    if (std::exchange(section, key.substr(0, dot)) != key.substr(0, dot)) {
      text += fmt::format("\n[{}]\n", section);
    }
    text += fmt::format("{} = {}\n", key.substr(dot + 1), rounded(*value));
  }
  for (Calibration& c : copy.datapaths) {
    text += fmt::format("\n[[datapath]]\ntwin = \"{}\"\nparameters = {}\n", c.twin,
                        inline_table(c.parameters, [](unsigned n) { return std::to_string(n); }));
    for (const auto& [key, value] : figures_of(c)) {
      text += fmt::format("{} = {}\n", key, rounded(*value));
    }
    text += fmt::format("bits = {}\ntoggle_pj = {}\n",
                        inline_table(c.signals, [](Weight w) { return fmt::to_string(w.bits); }),
                        inline_table(c.signals, [](Weight w) { return rounded(w.toggle_pj); }));
  }
  return text;
}

}  // namespace ringvp
