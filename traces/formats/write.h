#pragma once

#include <functional>
#include <string_view>

namespace ringvp::traces {

// Appends to a file. It may throw.
using Write = std::function<void(std::string_view bytes)>;

}  // namespace ringvp::traces
