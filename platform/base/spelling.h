#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ringvp {

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

// "a, b or c".
std::string alternatives(const std::vector<std::string>& words);

// The valid word that is fewest edits away. `valid` is not empty.
std::string nearest(std::string_view word, const std::vector<std::string>& valid);

// Text that is safe on a terminal and in JSON: control characters and bad UTF-8 become \xNN.
std::string printable(std::string_view text);

// One word for a POSIX shell.
std::string shell_quoted(std::string_view word);

}  // namespace ringvp
