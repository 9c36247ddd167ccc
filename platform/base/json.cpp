#include "platform/base/json.h"

#include <fmt/core.h>

#include <cmath>

namespace ringvp::platform {
namespace {

// A negative depth means no white space.
void write_json(std::string& text, const json::value& value, int depth) {
  const auto new_line = [&](int indent) {
    if (depth >= 0) text += '\n' + std::string(2 * indent, ' ');
  };
  const auto write_all = [&](const auto& items, char open, char close, auto write_item) {
    text += open;
    for (const auto& item : items) {
      if (&item != items.begin()) text += ',';
      new_line(depth + 1);
      write_item(item, depth < 0 ? depth : depth + 1);
    }
    if (!items.empty()) new_line(depth);
    text += close;
  };
  if (value.is_object()) {
    write_all(value.get_object(), '{', '}', [&](const json::key_value_pair& field, int inner) {
      text += json::serialize(field.key()) + (depth < 0 ? ":" : ": ");
      write_json(text, field.value(), inner);
    });
  } else if (value.is_array()) {
    write_all(value.get_array(), '[', ']',
              [&](const json::value& item, int inner) { write_json(text, item, inner); });
  } else if (value.is_double()) {
    text += std::isfinite(value.get_double()) ? fmt::format("{:.14g}", value.get_double()) : "null";
  } else {
    text += json::serialize(value);
  }
}

}  // namespace

std::string compact_json(const json::value& value) {
  std::string text;
  write_json(text, value, -1);
  return text;
}

std::string indented_json(const json::value& value) {
  std::string text;
  write_json(text, value, 0);
  return text;
}

std::string json_report(const json::object& fields) {
  json::object report{{"schema", 1}};
  report.insert(fields.begin(), fields.end());
  return indented_json(report) + '\n';
}

std::optional<double> number_of(const json::value& value) {
  if (!value.is_number()) return std::nullopt;
  return value.to_number<double>();
}

}  // namespace ringvp::platform
