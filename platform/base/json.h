#pragma once

#include <boost/json.hpp>
#include <optional>
#include <string>

namespace ringvp::platform {

namespace json = boost::json;

// Fractions get 14 digits, so that text which is parsed and written again stays the same.
// What is not finite becomes null.
std::string compact_json(const json::value& value);
std::string indented_json(const json::value& value);

// {"schema": 1}, then these fields; indented, with a final line end.
std::string json_report(const json::object& fields);

template <typename Value>
json::value or_null(const std::optional<Value>& value) {
  return value ? json::value(*value) : json::value(nullptr);
}

// Empty for null, and for anything else that is no number.
std::optional<double> number_of(const json::value& value);

}  // namespace ringvp::platform
