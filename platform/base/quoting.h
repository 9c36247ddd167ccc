#pragma once

#include <string>
#include <string_view>

namespace ringvp::platform {

// Text that is safe on a terminal and in JSON: control characters and bad UTF-8 become \xNN.
std::string printable(std::string_view text);

// One word for a POSIX shell.
std::string shell_quoted(std::string_view word);

}  // namespace ringvp::platform
