#include "platform/design/technology/calibration_entry.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include "platform/base/assets.h"
#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/strings.h"
#include "platform/base/suggestions.h"
#include "platform/design/technology/figures.h"

namespace ringvp::platform {
namespace {

constexpr std::size_t kMostDatapathKeys = 1024;

// A misspelt name would fit no datapath, and so be ignored.
void require_twin(const std::string& twin, const std::string& where) {
  static const std::vector<std::string> twins = [] {
    std::vector<std::string> names;
    std::error_code missing;  // a run does not need the Verilog
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(asset_path("rtl"), missing)) {
      if (entry.path().extension() == ".sv")
        names.push_back(lower_case(entry.path().stem().c_str()));
    }
    return names;
  }();
  const bool is_users = twin.find(kDigestMark) != std::string::npos;
  if (is_users || twins.empty() || std::ranges::count(twins, twin) != 0) return;
  throw InputError("{}: there is no twin '{}'; the nearest is {}", where, shortened(twin),
                   nearest(twin, twins));
}

}  // namespace

Calibration read_calibration(const toml::table& table) {
  Calibration calibration;
  NamedFigures figures = figures_of(calibration);
  const std::vector<TomlEntry> entries = flatten(table);
  const std::string where = location_of(table);
  if (entries.size() > kMostDatapathKeys) {
    throw InputError("{}: this datapath has more than {} keys", where, kMostDatapathKeys);
  }
  std::set<const Calibration::Weight*> weighed;
  for (const TomlEntry& entry : entries) {
    const std::string name = entry.key.substr(entry.key.find('.') + 1);
    if (entry.key == "twin") {
      calibration.twin = lower_case(text_of(entry));
    } else if (entry.key.starts_with("parameters.")) {
      calibration.parameters[name] = whole_amount(entry);
    } else if (entry.key.starts_with("bits.")) {
      calibration.signals[name].bits = amount(entry);
    } else if (entry.key.starts_with("toggle_pj.")) {
      Calibration::Weight& weight = calibration.signals[name];
      weight.toggle_pj = amount(entry);
      weighed.insert(&weight);
    } else {
      assign(figures, entry, {"twin", "parameters", "bits", "toggle_pj"});
    }
  }
  if (calibration.twin.empty()) throw InputError("{}: this datapath names no twin", where);
  std::erase_if(figures, [](const auto& figure) { return figure.first == "worst_error"; });
  require_all(figures, entries, where, " from this datapath");
  for (const auto& [name, weight] : calibration.signals) {
    if (weight.bits < 1) throw InputError("{}: bits.{} is missing or 0", where, printable(name));
    if (weighed.contains(&weight)) continue;
    throw InputError("{}: toggle_pj.{} is missing from this datapath", where, printable(name));
  }
  require_twin(calibration.twin, where);
  return calibration;
}

}  // namespace ringvp::platform
