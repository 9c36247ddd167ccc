#include "platform/design/setting.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <cmath>
#include <cstdlib>

#include "platform/base/input_error.h"
#include "platform/base/strings.h"
#include "platform/base/toml_file.h"
#include "platform/design/isa_name.h"
#include "platform/design/keys.h"
#include "platform/design/schemes/scheme.h"

namespace ringvp::platform {
namespace {

using FileNames = std::vector<std::string>;

std::optional<double> number_in(const models::Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  std::string text = plain_text(value);
  std::erase(text, '_');
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (text.empty() || end != text.c_str() + text.size()) return std::nullopt;
  return number;
}

// A scheme may settle a key beyond its range, and then a design file may repeat that value.
std::optional<models::Value> settled_at(const models::Key& key, double number) {
  for (const SchemeDescriptor& scheme : schemes()) {
    const auto fixed = scheme.fixed_keys.find(key.name);
    if (fixed == scheme.fixed_keys.end() || !fixed->second.value) continue;
    if (number_in(*fixed->second.value) == number) return fixed->second.value;
  }
  return std::nullopt;
}

std::optional<models::Value> files_in(const models::Value& value) {
  FileNames files;
  if (const auto* list = std::get_if<FileNames>(&value)) {
    files = *list;
  } else {
    boost::split(files, plain_text(value), [](char letter) { return letter == ','; });
  }
  for (std::string& file : files) file = std::string(trimmed(file));
  if (files.empty() || std::ranges::count(files, "") != 0) return std::nullopt;
  return files;
}

// A string of Verilog's could hold more, but no tool takes that on its command line.
std::optional<models::Value> parameter_in(const models::Value& value, const std::string& text) {
  if (const std::optional<double> number =
          number_in(value.index() == 3 ? models::Value(text) : value)) {
    if (!std::isfinite(*number)) return std::nullopt;
    if (std::holds_alternative<std::int64_t>(value)) return value;
    const bool is_whole = *number == std::floor(*number) && std::abs(*number) <= 0x1p53;
    if (is_whole) return static_cast<std::int64_t>(*number);
    return *number == std::floor(*number) ? std::nullopt : std::optional(models::Value(*number));
  }
  if (const std::string word = lower_case(text); word == "true" || word == "false")
    return word == "true";
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (text.empty() || !std::ranges::all_of(text, is_plain)) return std::nullopt;
  return text;
}

std::optional<models::Value> convert(const models::Key& key, const models::Value& value) {
  std::string text(trimmed(plain_text(value)));
  std::string word = lower_case(text);
  switch (key.type) {
    case models::Key::Type::files:
      return files_in(value);
    case models::Key::Type::parameter:
      return parameter_in(value, text);
    case models::Key::Type::isa:
      if (const std::optional<models::Isa> isa = isa_named(word)) return name_of(*isa);
      return std::nullopt;
    case models::Key::Type::text:
      if (text.empty()) return std::nullopt;
      return text;
    case models::Key::Type::choice:
      if (std::ranges::find(key.choices, word) == key.choices.end()) return std::nullopt;
      return word;
    case models::Key::Type::flag:
      if (word != "true" && word != "false") return std::nullopt;
      return word == "true";
    default:
      break;
  }
  const std::optional<double> number = number_in(value.index() == 3 ? models::Value(text) : value);
  if (!number) return std::nullopt;
  if (!(*number >= key.min && *number <= key.max)) return settled_at(key, *number);
  if (key.type == models::Key::Type::real) return *number;
  const auto whole = static_cast<std::int64_t>(*number);
  if (*number != std::floor(*number) || whole % key.step != 0) return std::nullopt;
  if (!key.choices.empty() && std::ranges::count(key.choices, std::to_string(whole)) == 0)
    return std::nullopt;
  if (key.type == models::Key::Type::power_of_two && (whole & (whole - 1)) != 0)
    return std::nullopt;
  return whole;
}

}  // namespace

std::string plain_text(const models::Value& value) {
  if (const auto* files = std::get_if<FileNames>(&value))
    return fmt::format("{}", fmt::join(*files, ","));
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

std::string toml_text(const models::Value& value) {
  return std::visit(
      []<typename Held>(const Held& held) {
        if constexpr (std::is_same_v<Held, FileNames>) {
          std::vector<std::string> texts;
          texts.reserve(held.size());
          for (const std::string& file : held) texts.push_back(toml_text(toml::value(file)));
          return fmt::format("[{}]", fmt::join(texts, ", "));
        } else {
          return toml_text(toml::value(held));
        }
      },
      value);
}

Setting parse_setting(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("--set {}: expected KEY=VALUE, such as ring.q=4096", text);
  }
  std::string_view value = trimmed(text.substr(equals + 1));
  if (value.size() >= 2 && (value[0] == '"' || value[0] == '\'') && value.back() == value[0]) {
    value = value.substr(1, value.size() - 2);
  }
  return checked({std::string(text.substr(0, equals)), std::string(value), "--set"});
}

Setting checked(const Setting& setting) {
  const models::Key& key = find_key(setting.key, setting.origin);
  const std::optional<models::Value> value = convert(key, setting.value);
  if (!value) {
    throw InputError("{}: {} cannot be {}; it takes {}", setting.origin, key.name,
                     shortened(toml_text(setting.value)), valid_values(key));
  }
  return {key.name, *value, setting.origin};
}

}  // namespace ringvp::platform
