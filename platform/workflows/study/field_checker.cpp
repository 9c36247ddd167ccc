#include "platform/workflows/study/field_checker.h"

#include <algorithm>

#include "platform/base/input_error.h"
#include "platform/base/strings.h"
#include "platform/base/suggestions.h"
#include "platform/design/components.h"
#include "platform/design/keys.h"
#include "platform/design/user_blocks/user_keys.h"
#include "platform/results/records.h"
#include "platform/simulation/host/function_names.h"

namespace ringvp::platform {
namespace {

using Names = std::vector<std::string>;

Names row_fields() {
  Names names = {
      "area_ge",        "fmax_mhz",          "cpu_fmax_mhz",          "clock_limit_mhz",
      "idle_uw",        "sleep_uw",          "sleep_estimated_share", "corner.volts",
      "corner.celsius", "memory.code_bytes", "memory.data_bytes",     "memory.stack_bytes"};
  for (const auto& field : analysis_record({})) {
    if (field.value().is_primitive() && !field.value().is_string()) names.emplace_back(field.key());
  }
  for (const Analysis::Attack& attack : Analysis().attacks)
    names.push_back("attacks." + attack.name);
  for (const models::Key& key : design_keys()) {
    if (key.max != 0) names.push_back(key.name);
  }
  return names;
}

// Each with its leading dot, the longest matches first.
Names region_fields(const Names& components) {
  Names names;
  for (const std::string& component : components) {
    for (const char* field :
         {"busy_cycles", "toggles", "dynamic_nj", "static_nj", "energy_nj", "area_ge"}) {
      names.push_back(fmt::format(".components.{}.{}", component, field));
    }
  }
  names.insert(names.end(), {".count",          ".cycles",           ".min_cycles",
                             ".max_cycles",     ".interrupt_cycles", ".core_cycles",
                             ".instructions",   ".stack_bytes",      ".latency_us",
                             ".ops_per_s",      ".kbit_per_s",       ".toggles",
                             ".dynamic_nj",     ".static_nj",        ".energy_nj",
                             ".core_energy_nj", ".estimated_share",  ".wake_us",
                             ".wake_nj",        ".average_uw",       ".average_estimated_share",
                             ".battery_days"});
  return names;
}

}  // namespace

FieldChecker::FieldChecker(const Workload& workload, std::optional<Duty> duty,
                           std::vector<std::string> operations, const Names& user_blocks)
    : program_(workload.first_image()),
      bundled_(workload.firmware.empty()),
      duty_(duty),
      operations_(std::move(operations)),
      components_(bundled_components()) {
  components_.insert(components_.end(), user_blocks.begin(), user_blocks.end());
}

void FieldChecker::require_region(const std::string& name, const std::string& origin) {
  if (may_mark(name)) return;
  if (bundled_ && std::ranges::count(operation_names(), name) != 0) {
    throw InputError("{}: no design here has the operation '{}'; choose {}", origin, name,
                     alternatives(operations_));
  }
  const NamedFunction function = find_function(debug_info_, name);
  if (!function.ambiguity.empty()) throw InputError("{}: {}", origin, function.ambiguity);
  if (function.exists()) return;
  throw InputError("{}: {} has no marker or function '{}'; the nearest is {}", origin,
                   bundled_ ? "the bundled firmware" : program_.path(), shortened(name),
                   nearest(name, likely_regions()));
}

std::string FieldChecker::checked(const std::string& name, const std::string& origin) {
  std::string lower = lower_case(trimmed(name));
  if (is_user_key(lower) && std::ranges::count(components_, block_of_key(lower)) != 0) {
    if (const models::Key& key = user_key(lower, origin); key.type == models::Key::Type::parameter)
      return key.name;
  }
  Names valid = row_fields();
  if (std::ranges::count(valid, lower) != 0) return lower;

  const Names fields = region_fields(components_);
  for (const std::string& field : fields) {
    if (lower == field.substr(1)) {
      throw InputError("{}: {} is a region's figure: write it as in {}{}", origin, lower,
                       operations_[0], field);
    }
    if (!lower.ends_with(field)) continue;
    if (field == ".battery_days" && !(duty_ && duty_->battery_mwh))
      throw InputError("{}: {} needs period_s and battery_mwh", origin, name);
    if (field.starts_with(".average_") && !duty_) {
      throw InputError("{}: {} needs period_s, the seconds between executions", origin, name);
    }
    const std::string prefix(trimmed(name).substr(0, lower.size() - field.size()));
    return region(prefix, origin).append(field);
  }
  const std::size_t dot = name.find('.');
  for (const std::string& field : fields) {
    valid.push_back((dot == std::string::npos ? operations_[0] : name.substr(0, dot)) + field);
  }
  throw InputError("{}: unknown figure '{}'; the nearest is {}", origin, shortened(name),
                   nearest(name, valid));
}

std::string FieldChecker::region(const std::string& name, const std::string& origin) {
  if (bundled_ && may_mark(lower_case(name))) return lower_case(name);
  require_region(name, origin);
  const NamedFunction function = find_function(debug_info_, name);
  if (function.exists() && std::ranges::count(functions_, name) == 0) functions_.push_back(name);
  if (!function.ambiguity.empty()) ambiguities_[name] = function.ambiguity;
  return name;
}

// A marker's name is a string somewhere in the firmware.
bool FieldChecker::may_mark(const std::string& name) const {
  if (bundled_) return std::ranges::count(operations_, name) != 0;
  return !name.empty() && program_.holds_text(name);
}

std::vector<std::string> FieldChecker::likely_regions() const {
  Names names = operations_;
  for (const Program::Function& function : program_.functions()) names.push_back(function.name);
  return names;
}

}  // namespace ringvp::platform
