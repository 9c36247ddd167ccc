#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ringvp::platform {

// "a, b or c".
std::string alternatives(const std::vector<std::string>& words);

// The valid word that is fewest edits away. `valid` is not empty.
std::string nearest(std::string_view word, const std::vector<std::string>& valid);

}  // namespace ringvp::platform
