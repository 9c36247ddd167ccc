#include "platform/workflows/study/study_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <set>

#include "platform/base/assets.h"
#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/strings.h"
#include "platform/base/suggestions.h"
#include "platform/design/design_file.h"
#include "platform/design/keys.h"
#include "platform/design/user_blocks/user_keys.h"
#include "platform/workflows/study/field_checker.h"
#include "platform/workflows/study/sweep.h"

namespace ringvp::platform {
namespace {

constexpr std::array<std::string_view, 11> kStudyKeys = {
    "designs", "baselines", "minimize", "maximize",    "firmware", "args",
    "until",   "regions",   "period_s", "battery_mwh", "front_per"};

// A list, or one item without its brackets.
std::vector<const toml::node*> items_of(const toml::node& node) {
  if (!node.is_array()) return {&node};
  std::vector<const toml::node*> items;
  for (const toml::node& item : *node.as_array()) items.push_back(&item);
  return items;
}

std::string text_in(const toml::node& node, std::string_view key) {
  if (!node.is_string()) throw InputError("{}: {} takes text in quotes", location_of(node), key);
  return node.as_string()->get();
}

std::string argument_in(const toml::node& node) {
  if (node.is_integer()) return std::to_string(node.as_integer()->get());
  if (node.is_floating_point()) return fmt::format("{}", node.as_floating_point()->get());
  return text_in(node, "args");
}

double amount_in(const toml::node& node, std::string_view key, std::string_view unit) {
  const double amount = node.value<double>().value_or(0);
  if (amount > 0 && !std::isinf(amount)) return amount;
  throw InputError("{}: {} takes a number of {} above 0, without quotes", location_of(node), key,
                   unit);
}

// `flatten` lowers the case of keys, but a region's name must keep it.
std::string key_as_written(const toml::table& table, const toml::node* target) {
  for (const auto& [key, node] : table) {
    if (&node == target) return std::string(trimmed(key.str()));
    const std::string rest = node.is_table() ? key_as_written(*node.as_table(), target) : "";
    if (!rest.empty()) return std::string(trimmed(key.str())) + '.' + rest;
  }
  return "";
}

class StudyReader {
 public:
  StudyReader(const std::string& path, Study& study)
      : path_(path), table_(read_toml(path)), study_(study) {}

  void read() {
    if (table_.empty()) throw InputError("{} is empty: a study has designs and a [sweep]", path_);
    refuse_empty_tables(table_);
    std::vector<TomlEntry> swept;
    std::vector<TomlEntry> criteria;
    for (const TomlEntry& entry : flatten(table_)) {
      const std::string last = entry.key.substr(entry.key.rfind('.') + 1);
      if (last != entry.key && entry.key.find(".parameters.") == std::string::npos &&
          std::ranges::count(kStudyKeys, last) != 0) {
        throw InputError("{}: {} belongs above the first table", location_of(*entry.node), last);
      }
      if (entry.key.starts_with("sweep.")) {
        swept.push_back({entry.key.substr(entry.key.find('.') + 1), entry.node});
      } else if (entry.key.starts_with("require.") || entry.key == "minimize" ||
                 entry.key == "maximize" || entry.key == "regions") {
        criteria.push_back(entry);
      } else {
        read_key(entry.key, *entry.node);
      }
    }
    if (study_.designs.empty()) study_.designs.push_back({"schoolbook", read_design("schoolbook")});
    study_.sweep = read_sweep(swept, study_.points());
    apply_overrides();
    if (study_.battery_mwh && study_.periods_s.empty())
      throw InputError("{}: battery_mwh needs period_s, the seconds between executions",
                       battery_origin_);
    if (study_.periods_s.size() > 1) study_.front_per.emplace_back("period_s");

    FieldChecker fields(study_.workload, study_.duty_of(0), operation_names(scheme_kinds()),
                        user_block_names());
    if (study_.workload.until) fields.require_region(study_.workload.until->region, until_origin_);
    for (const auto& [key, node] : criteria) {
      if (key.starts_with("require.")) {
        read_bound(*node, fields);
      } else if (key == "regions") {
        for (const toml::node* item : items_of(*node)) {
          fields.region(text_in(*item, key), location_of(*item));
        }
      } else {
        read_objectives(key, *node, fields);
      }
    }
    study_.workload.regions = fields.functions();
    study_.ambiguities = fields.ambiguities();
    study_.workload.regions_may_be_absent = true;
  }

 private:
  // Gives every value that `scheme.kind` takes at some point.
  [[nodiscard]] std::vector<std::string> scheme_kinds() const {
    std::vector<std::string> kinds;
    const auto add_from = [&](const Settings& settings) {
      for (const Setting& setting : settings) {
        if (setting.key == "scheme.kind") kinds.push_back(plain_text(setting.value));
      }
    };
    add_from(study_.overrides);
    for (const Settings& values : study_.sweep) add_from(values);
    std::vector<Study::Base> bases = study_.baselines;
    if (kinds.empty()) bases.insert(bases.end(), study_.designs.begin(), study_.designs.end());
    for (const Study::Base& base : bases) {
      const std::size_t own = kinds.size();
      kinds.push_back(schemes()[0].name);
      for (const Settings& layer : base.source.layers) add_from(layer);
      kinds.erase(kinds.begin() + static_cast<std::ptrdiff_t>(own), kinds.end() - 1);
    }
    return kinds;
  }

  [[nodiscard]] std::vector<std::string> user_block_names() const {
    std::vector<Settings> layers = study_.sweep;
    layers.push_back(study_.overrides);
    for (const auto* bases : {&study_.designs, &study_.baselines}) {
      for (const Study::Base& base : *bases)
        std::ranges::copy(base.source.layers, std::back_inserter(layers));
    }
    std::set<std::string> names;
    for (const Settings& layer : layers) {
      for (const Setting& setting : layer) {
        if (is_user_key(setting.key)) names.insert(block_of_key(setting.key));
      }
    }
    return {names.begin(), names.end()};
  }

  void read_key(const std::string& key, const toml::node& node) {
    const std::string origin = location_of(node);
    if (key == "designs") {
      for (const toml::node* item : items_of(node)) read_base(*item, key, study_.designs);
      if (study_.designs.empty()) throw InputError("{}: the list of designs is empty", origin);
    } else if (key == "baselines") {
      for (const toml::node* item : items_of(node)) read_base(*item, key, study_.baselines);
    } else if (key == "firmware") {
      const std::string name = text_in(node, key);
      study_.workload.firmware = locate_firmware(name, path_);
      if (study_.workload.firmware.empty())
        throw InputError("{}: there is no firmware {}", origin, name);
    } else if (key == "args") {
      for (const toml::node* item : items_of(node)) {
        study_.workload.arguments.push_back(argument_in(*item));
      }
    } else if (key == "until") {
      read_until(node);
    } else if (key == "period_s") {
      read_periods(node);
    } else if (key == "battery_mwh") {
      study_.battery_mwh = amount_in(node, key, "milliwatt-hours");
      battery_origin_ = origin;
    } else if (key == "front_per") {
      for (const toml::node* item : items_of(node)) {
        const std::string name = text_in(*item, key);
        if (lower_case(trimmed(name)) == "period_s") continue;  // Periods never compete.
        study_.front_per.push_back(find_key(name, location_of(*item)).name);
      }
    } else {
      std::vector<std::string> valid(kStudyKeys.begin(), kStudyKeys.end());
      valid.insert(valid.end(), {"sweep", "require"});
      const std::string first = key.substr(0, std::min<std::size_t>(key.find('.'), 100));
      throw InputError(
          "{}: a study cannot have '{}' here; the nearest is {}. Design keys go under "
          "[sweep], and bounds under [require]",
          origin, first, nearest(first, valid));
    }
  }

  void read_periods(const toml::node& node) {
    for (const toml::node* item : items_of(node)) {
      const double period_s = amount_in(*item, "period_s", "seconds");
      if (std::ranges::count(study_.periods_s, period_s) != 0)
        throw InputError("{}: period_s has {} twice", location_of(*item), period_s);
      study_.periods_s.push_back(period_s);
    }
    if (study_.periods_s.empty())
      throw InputError("{}: the list of periods is empty", location_of(node));
  }

  void read_until(const toml::node& node) {
    const std::string text = text_in(node, "until");
    try {
      study_.workload.until = parse_until(text);
    } catch (const InputError& error) {
      throw InputError("{}: {}", location_of(node), error.what());
    }
    until_origin_ = location_of(node);
  }

  void read_base(const toml::node& node, const std::string& key, std::vector<Study::Base>& bases) {
    const std::string name = text_in(node, key);
    const std::string file = locate(name, "designs", path_);
    const bool bundled = file.starts_with(asset_path("designs/"));
    if (file.empty()) {
      throw InputError(
          "{}: '{}' is neither a file beside this one nor a bundled design; the "
          "nearest is {}",
          location_of(node), name, nearest(name, bundled_designs()));
    }
    const std::string& argument = bundled ? name : file;
    if (std::ranges::count(bases, argument, &Study::Base::argument) != 0) {
      throw InputError("{}: {} is among the {} twice", location_of(node), name, key);
    }
    bases.push_back({argument, read_design(argument)});
  }

  // Nobody can edit a shipped study, so there --set takes the place of a sweep.
  void apply_overrides() {
    const auto is_set = [&](const Settings& values) {
      return std::ranges::count(study_.overrides, values[0].key, &Setting::key) != 0;
    };
    if (path_.starts_with(asset_path("studies/"))) std::erase_if(study_.sweep, is_set);
    for (const Settings& values : study_.sweep) {
      if (is_set(values)) {
        throw InputError("{}: {} is swept, so --set cannot fix it", values[0].origin,
                         values[0].key);
      }
    }
  }

  void read_objectives(const std::string& key, const toml::node& node, FieldChecker& fields) {
    for (const toml::node* item : items_of(node)) {
      const std::string field = fields.checked(text_in(*item, key), location_of(*item));
      if (std::ranges::count(study_.objectives, field, &Objective::field) != 0) {
        throw InputError("{}: {} is an objective twice", location_of(*item), field);
      }
      study_.objectives.push_back({field, key == "maximize"});
    }
  }

  void read_bound(const toml::node& node, FieldChecker& fields) {
    const std::string origin = location_of(node);
    std::string key = key_as_written(table_, &node);
    key.erase(0, key.find('.') + 1);
    const std::size_t dot = key.rfind('.');
    const std::string side = lower_case(key.substr(dot + 1));
    const double bound = node.value<double>().value_or(NAN);
    if (dot == std::string::npos || (side != "min" && side != "max") || std::isnan(bound)) {
      throw InputError("{}: a requirement has a number for min, max or both, as in {}", origin,
                       "area_ge = { max = 20000 }");
    }
    const std::string field = fields.checked(key.substr(0, dot), origin);
    auto& all = study_.requirements;
    const auto found = std::ranges::find(all, field, &Requirement::field);
    Requirement& requirement = found != all.end() ? *found : all.emplace_back(Requirement{field});
    (side == "min" ? requirement.min : requirement.max) = bound;
    if (requirement.min && requirement.max && *requirement.min > *requirement.max) {
      throw InputError("{}: the min of {} is above its max", origin, field);
    }
  }

  std::string path_;
  toml::table table_;
  Study& study_;
  std::string until_origin_;
  std::string battery_origin_;
};

}  // namespace

std::string Requirement::text() const {
  if (min && max) return fmt::format("{} <= {} <= {}", *min, field, *max);
  return min ? fmt::format("{} >= {}", field, *min) : fmt::format("{} <= {}", field, *max);
}

std::size_t Study::swept_points() const {
  std::size_t count = designs.size() * periods();
  for (const Settings& values : sweep) count *= values.size();
  return count;
}

std::size_t Study::points() const { return swept_points() + baselines.size() * periods(); }

const Study::Base& Study::base_of(std::size_t index) const {
  return is_baseline(index) ? baselines[(index - swept_points()) / periods()]
                            : designs[index / (swept_points() / designs.size())];
}

Point Study::point(std::size_t index) const {
  Point point{&base_of(index).source, overrides};
  if (is_baseline(index)) return point;
  std::size_t stride = swept_points() / designs.size();
  for (const Settings& values : sweep) {
    stride /= values.size();
    point.settings.push_back(values[index / stride % values.size()]);
    point.settings.back().origin = "--set";  // so that a reason reads as `compare` gives it
  }
  return point;
}

std::optional<Duty> Study::duty_of(std::size_t index) const {
  if (periods_s.empty()) return std::nullopt;
  return Duty{periods_s[index % periods_s.size()], battery_mwh};
}

std::vector<std::string> shipped_studies() { return bundled_names("studies"); }

Study read_study(const std::string& name_or_path, const Settings& overrides,
                 const Workload& workload) {
  const std::string path = locate(name_or_path, "studies");
  if (path.empty()) {
    throw InputError("there is no study file {}; a shipped study is {}", name_or_path,
                     alternatives(shipped_studies()));
  }
  Study study{.name = printable(std::filesystem::path(path).stem().string()),
              .overrides = overrides,
              .workload = workload};
  StudyReader(path, study).read();
  return study;
}

}  // namespace ringvp::platform
