#include "platform/workflows/study/sweep.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "platform/base/input_error.h"
#include "platform/design/design_file.h"
#include "platform/design/keys.h"
#include "platform/design/user_blocks/user_keys.h"

namespace ringvp::platform {
namespace {

constexpr double kMostPoints = 1e6;

using Parts = std::map<std::string, const toml::node*>;  // of a range; "" holds a list or a value

Settings listed(const std::string& key, const toml::node& node) {
  const toml::array* list = node.as_array();
  if (list == nullptr) return {setting_from(key, node)};
  if (list->empty()) throw InputError("{}: the list for {} is empty", location_of(node), key);
  Settings values;
  for (const toml::node& item : *list) values.push_back(setting_from(key, item));
  return values;
}

struct Range {
  double from;
  double step;
  double count;
  std::string origin;
};

Range range_of(const models::Key& key, const Parts& parts) {
  const std::string origin = location_of(*parts.begin()->second);
  const auto number = [&](const std::string& part, std::optional<double> value = std::nullopt) {
    if (parts.contains(part)) value = parts.at(part)->value<double>();
    if (value && std::isfinite(*value)) return *value;
    throw InputError("{}: the range of {} needs a number for '{}', as in {}", origin, key.name,
                     part, "{ from = 1, to = 3, step = 0.5 }");
  };
  const double from = number("from");
  const double to = number("to");
  const double step =
      key.type == models::Key::Type::real ? number("step") : number("step", key.step);
  // The slack keeps the last value of 0.1, 0.2, 0.3 from being lost to rounding.
  const double steps = from == to ? 0 : std::floor((to - from) / step + 1e-9);
  if (step == 0 || steps < 0) {
    throw InputError("{}: a step of {} never leads from {} to {}", origin, step, from, to);
  }
  return {from, step, steps + 1, origin};
}

Settings ranged(const models::Key& key, const Range& range) {
  Settings values;
  for (std::size_t i = 0; i < static_cast<std::size_t>(range.count); ++i) {
    const std::string text = fmt::format("{:.12g}", range.from + i * range.step);
    values.push_back(checked({key.name, text, range.origin}));
  }
  return values;
}

// Counted before any value is made, so that a huge sweep is refused at once.
void check_size(const std::map<const models::Key*, Parts>& given,
                const std::vector<const models::Key*>& keys, std::size_t cases) {
  auto points = static_cast<double>(cases);
  for (const models::Key* key : keys) {
    const Parts& parts = given.at(key);
    const toml::node& node = *parts.begin()->second;
    if (!parts.contains("")) {
      points *= range_of(*key, parts).count;
    } else if (node.is_array()) {
      points *= static_cast<double>(std::max<std::size_t>(1, node.as_array()->size()));
    }
    if (points > kMostPoints) {
      throw InputError("{}: {} brings the study to {:.10g} points, and it may have at most {:.0f}",
                       location_of(node), key->name, points, kMostPoints);
    }
  }
}

// A part of a range may follow a key.
std::size_t end_of_key(const std::string& name) {
  const unsigned parts = !is_user_key(name)                               ? 2
                         : name.find(".parameters.") == std::string::npos ? 3
                                                                          : 4;
  std::size_t end = name.find('.');
  for (unsigned part = 1; part < parts && end != std::string::npos; ++part)
    end = name.find('.', end + 1);
  return end;
}

}  // namespace

std::vector<Settings> read_sweep(const std::vector<TomlEntry>& entries, std::size_t cases) {
  std::vector<const models::Key*> keys;
  std::map<const models::Key*, Parts> given;
  for (const auto& [name, node] : entries) {
    const std::size_t dot = end_of_key(name);
    const models::Key& key = find_key(name.substr(0, dot), location_of(*node));
    const std::string part = dot == std::string::npos ? "" : name.substr(dot + 1);
    if (!part.empty() && part != "from" && part != "to" && part != "step") {
      throw InputError("{}: a range has from, to and step, but no '{}'", location_of(*node), part);
    }
    if (!given.contains(&key)) keys.push_back(&key);
    given[&key][part] = node;
    if (given[&key].size() > 1 && given[&key].contains("")) {
      throw InputError("{}: {} is swept twice", location_of(*node), key.name);
    }
  }
  check_size(given, keys, cases);

  std::vector<Settings> sweep;
  for (const models::Key* key : keys) {
    const Parts& parts = given[key];
    Settings values =
        parts.contains("") ? listed(key->name, *parts.at("")) : ranged(*key, range_of(*key, parts));
    std::set<models::Value> seen;
    Settings& distinct = sweep.emplace_back();
    for (Setting& setting : values) {
      if (seen.insert(setting.value).second) distinct.push_back(std::move(setting));
    }
  }
  return sweep;
}

}  // namespace ringvp::platform
