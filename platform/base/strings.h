#pragma once

#include <string>
#include <string_view>

namespace ringvp::platform {

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

// A message repeats only this much of a user's word.
inline std::string_view shortened(std::string_view word) { return word.substr(0, 100); }

}  // namespace ringvp::platform
