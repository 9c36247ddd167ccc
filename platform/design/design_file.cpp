#include "platform/design/design_file.h"

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "platform/base/assets.h"
#include "platform/base/input_error.h"
#include "platform/base/quoting.h"
#include "platform/base/strings.h"
#include "platform/base/suggestions.h"
#include "platform/base/text_file.h"
#include "platform/design/design.h"
#include "platform/design/keys.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;

bool exists(const std::string& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

std::string bundled_file(const std::string& name, const std::string& folder) {
  if (name.find('/') != std::string::npos) return "";
  std::string path = asset_path(folder + "/" + lower_case(trimmed(name)) + ".toml");
  return exists(path) ? path : "";
}

std::string locate_design(const std::string& name, const std::string& from,
                          const std::string& origin) {
  std::string path = locate(name, "designs", from);
  if (!path.empty()) return path;
  if (name.find_first_of("/.") != std::string::npos) {
    throw InputError("{}there is no design file {}", origin, name);
  }
  throw InputError("{}unknown design '{}'; the nearest is {} (`ringvp designs` lists all)", origin,
                   shortened(name), nearest(name, bundled_designs()));
}

std::vector<std::string> names_in(const models::Key& key, const toml::node& node) {
  if (key.type != models::Key::Type::files)
    throw InputError("{}: {} takes one value: {}", location_of(node), key.name, valid_values(key));
  if (!node.is_array() || !node.is_homogeneous(toml::node_type::string))
    throw InputError("{}: {} takes a list of files, such as [\"mine.v\"]", location_of(node),
                     key.name);
  std::vector<std::string> names;
  for (const toml::node& item : *node.as_array()) names.push_back(item.as_string()->get());
  return names;
}

}  // namespace

std::string locate(const std::string& name_or_path, const std::string& folder,
                   const std::string& from) {
  if (std::string bundled = bundled_file(name_or_path, folder); !bundled.empty()) return bundled;
  std::string path = fs::path(from).parent_path() / name_or_path;
  if (!exists(path)) std::ranges::replace(path, '\\', '/');
  return !name_or_path.empty() && exists(path) ? path : "";
}

std::string locate_firmware(const std::string& name_or_path, const std::string& from) {
  if (std::string path = locate(name_or_path, "examples", from); !path.empty()) return path;
  std::string example = asset_path("examples/" + lower_case(trimmed(name_or_path)) + ".elf");
  return exists(example) ? example : "";
}

std::vector<std::string> bundled_names(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(asset_path(folder), absent)) {
    if (entry.path().extension() == ".toml") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

Setting setting_from(const std::string& key, const toml::node& node) {
  Setting setting{key, {}, location_of(node)};
  if (node.is_integer()) {
    setting.value = node.as_integer()->get();
  } else if (node.is_floating_point()) {
    setting.value = node.as_floating_point()->get();
  } else if (node.is_boolean()) {
    setting.value = node.as_boolean()->get();
  } else if (node.is_string()) {
    setting.value = node.as_string()->get();
  } else {
    setting.value = names_in(find_key(key, setting.origin), node);
  }
  setting = checked(setting);
  if (auto* files = std::get_if<std::vector<std::string>>(&setting.value)) {
    for (std::string& file : *files) {
      const std::string path = locate(file, "", *node.source().path);
      if (path.empty()) throw InputError("{}: there is no file {}", setting.origin, file);
      file = fs::absolute(path).lexically_normal();
    }
  }
  if (setting.key == "energy.technology") {
    auto& name = std::get<std::string>(setting.value);
    if (!bundled_file(name, "technologies").empty()) return setting;
    const std::string path = locate(name, "technologies", *node.source().path);
    if (path.empty()) {
      throw InputError("{}: energy.technology '{}' is neither {} nor a file", setting.origin, name,
                       kBundledTechnologies);
    }
    name = fs::absolute(path).lexically_normal();
  }
  return setting;
}

std::vector<std::string> compared_designs() {
  std::vector<std::string> names;
  std::istringstream order(read_text(asset_path("designs/order.txt"), 1));
  for (std::string name; order >> name;) names.push_back(name);
  return names;
}

std::vector<std::string> bundled_designs() {
  std::vector<std::string> names = compared_designs();
  for (const std::string& name : bundled_names("designs")) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

DesignSource read_design(const std::string& name_or_path) {
  std::string path = locate_design(name_or_path, "", "");
  DesignSource source{.name = printable(fs::path(path).stem().string())};
  if (!bundled_file(name_or_path, "designs").empty()) {
    const std::string text = read_text(path, 1);
    if (text.starts_with("# ")) source.description = text.substr(2, text.find('\n') - 2);
  }
  while (!path.empty()) {
    const toml::table table = read_toml(path);
    if (table.empty()) throw InputError("{} is empty: a design has a base, or keys", path);
    refuse_empty_tables(table);
    const std::string file = std::exchange(path, "");
    Settings layer;
    for (const auto& [key, node] : flatten(table)) {
      const std::string origin = location_of(*node) + ": ";
      if (key.ends_with(".base")) throw InputError("{}base belongs above the first table", origin);
      if (key != "base") {
        layer.push_back(setting_from(key, *node));
      } else if (!node->is_string()) {
        throw InputError("{}base takes the name of a design or of a file", origin);
      } else if (source.layers.size() == kMostBases) {
        throw InputError("{}the chain of bases is a circle, or longer than {}", origin, kMostBases);
      } else {
        path = locate_design(node->as_string()->get(), file, origin);
      }
    }
    source.layers.insert(source.layers.begin(), std::move(layer));
  }
  return source;
}

}  // namespace ringvp::platform
