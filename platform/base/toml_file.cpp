#include "platform/base/toml_file.h"

#include <algorithm>
#include <cctype>
#include <set>

#include <sstream>
#include "platform/base/input_error.h"
#include "platform/base/strings.h"
#include "platform/base/text_file.h"
#include "platform/base/text_variants.h"

namespace ringvp::platform {
namespace {

// The parser says what it expected, which is seldom what the writer has to change.
std::string_view advice_for(std::string_view text, std::size_t line) {
  for (; line > 1; --line) text.remove_prefix(text.find('\n') + 1);
  text = text.substr(0, text.find_first_of("#\n"));
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) return "";
  const std::string_view value = trimmed(text.substr(equals + 1));
  if (value.empty()) return "";
  if (value.find('\\') != std::string_view::npos) return " (a path takes / for \\)";
  if (value.find_first_not_of("0123456789+-., ") == std::string_view::npos) {
    return " (a number looks like 4096 or 0.5, and a list like [1, 2])";
  }
  const std::size_t first = value.find_first_not_of("[ ");
  const unsigned char start = first == std::string_view::npos ? ' ' : value[first];
  return std::isalpha(start) != 0 || start >= 0x80 ? " (text needs \"straight quotes\")" : "";
}

void collect(const toml::table& table, const std::string& prefix, std::vector<TomlEntry>& entries) {
  constexpr std::size_t kLongestKey = 256;
  for (const auto& [name, node] : table) {
    const std::string key = prefix + lower_case(trimmed(name.str()));
    if (key.size() > kLongestKey) {
      throw InputError("{}: a key is longer than {} bytes", location_of(node), kLongestKey);
    }
    if (const toml::table* inner = node.as_table()) {
      collect(*inner, key + ".", entries);
    } else {
      entries.push_back({key, &node});
    }
  }
}

}  // namespace

toml::table read_toml(const std::string& path) {
  const std::string text = as_standard_toml(read_text(path, 4), path);
  try {
    return toml::parse(text, path);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    throw InputError("{}:{}: not valid TOML{}: {}", path, line, advice_for(text, line),
                     error.description());
  }
}

std::string toml_text(const toml::node& node) {
  std::ostringstream text;
  text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  return text.str();
}

std::string location_of(const toml::node& node) {
  const toml::source_region& source = node.source();
  return fmt::format("{}:{}", source.path ? *source.path : "", source.begin.line);
}

void refuse_empty_tables(const toml::table& table, bool top) {
  for (const auto& [key, node] : table) {
    const toml::table* inner = node.as_table();
    if (inner == nullptr) continue;
    if (inner->empty() && !top)
      throw InputError("{}: {} has no value", location_of(node), key.str());
    refuse_empty_tables(*inner, false);
  }
}

std::vector<TomlEntry> flatten(const toml::table& table) {
  std::vector<TomlEntry> entries;
  collect(table, "", entries);
  std::ranges::stable_sort(entries, {},
                           [](const TomlEntry& entry) { return entry.node->source().begin.line; });
  std::set<std::string_view> seen;
  for (const TomlEntry& entry : entries) {
    if (!seen.insert(entry.key).second) {
      throw InputError("{}: {} is set twice", location_of(*entry.node), entry.key);
    }
  }
  return entries;
}

}  // namespace ringvp::platform
