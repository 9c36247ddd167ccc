#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ringvp::platform {

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
// Whether it has only letters, digits and underscores, and starts with no digit.
bool is_identifier(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string to_hex(std::string_view bytes);
// Empty unless all of it is pairs of hexadecimal digits.
std::optional<std::string> from_hex(std::string_view digits);

// A message repeats only this much of a user's word.
inline std::string_view shortened(std::string_view word) { return word.substr(0, 100); }

}  // namespace ringvp::platform
