#include "platform/design/layers.h"

#include <algorithm>
#include <bit>
#include <set>
#include "platform/base/input_error.h"
#include "platform/design/keys.h"
#include "platform/design/schemes/scheme.h"
#include "platform/design/user_blocks/user_keys.h"

namespace ringvp::platform {
namespace {

using KeyNames = std::set<std::string>;

struct Resolution {
  models::KeyValues values;
  std::map<std::string, std::string> refused;  // keys whose given value was dropped, and why
  KeyNames insisted_on;                        // keys that would have given way if inherited
};

std::optional<models::Fixed> fixing_of(const models::Key& key, const models::KeyValues& earlier) {
  if (auto fixed = key.fixed ? key.fixed(earlier) : std::nullopt) return fixed;
  if (earlier.empty()) return std::nullopt;  // The first key chooses the scheme.
  const auto& fixed_keys = scheme_named(earlier.word("scheme.kind")).fixed_keys;
  const auto found = fixed_keys.find(key.name);
  return found == fixed_keys.end() ? std::nullopt : std::optional(found->second);
}

// The keys in `fresh` are not merely inherited.
Resolution resolve_keys(const models::KeyValues& given, const KeyNames& fresh) {
  Resolution result;
  for (const models::Key& key : design_keys()) {
    const auto found = given.find(key.name);
    std::optional<models::Value> value = found == given.end() ? key.fallback : found->second;
    const std::optional<models::Fixed> fixed = fixing_of(key, result.values);
    if (fixed && fixed->only_if_inherited && fresh.contains(key.name)) {
      result.insisted_on.insert(key.name);
    } else if (fixed) {
      if (found != given.end() && value != fixed->value) result.refused[key.name] = fixed->reason;
      value = fixed->value;
    } else if (found == given.end() && key.derive) {
      value = key.derive(result.values);
    }
    if (value) result.values[key.name] = *value;
  }
  for (const auto& [name, value] : given) {
    if (is_user_key(name)) result.values[name] = value;
  }
  return result;
}

void shrink_inherited(models::KeyValues& given, const Settings& layer) {
  for (const models::Key& key : design_keys()) {
    const auto bound = std::ranges::find(layer, key.shrinks_with, &Setting::key);
    if (bound == layer.end() || !given.contains(key.name)) continue;
    const auto most = static_cast<unsigned>(std::get<std::int64_t>(bound->value));
    given[key.name] = std::min(given.number(key.name), std::bit_floor(most));
  }
}

}  // namespace

models::KeyValues merge_layers(const std::vector<Settings>& layers) {
  models::KeyValues given;
  std::map<std::string, std::string> suspects;  // keys that were useless where they were set
  Resolution resolution;
  for (const Settings& layer : layers) {
    shrink_inherited(given, layer);
    KeyNames fresh = resolution.insisted_on;
    for (const Setting& setting : layer) {
      given[setting.key] = setting.value;
      fresh.insert(setting.key);
    }
    resolution = resolve_keys(given, fresh);
    for (const Setting& setting : layer) {
      suspects.erase(setting.key);
      if (resolution.refused.contains(setting.key)) suspects[setting.key] = setting.origin;
    }
  }
  for (const auto& [key, origin] : suspects) {
    if (resolution.refused.contains(key)) {
      throw InputError("{}: {} = {} cannot be used: {}", origin, key, toml_text(given[key]),
                       resolution.refused[key]);
    }
  }
  return resolution.values;
}

}  // namespace ringvp::platform
