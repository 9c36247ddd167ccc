#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "platform/simulation/host/debug_info.h"

namespace ringvp::platform {

// What a name that a user has typed stands for. Both are empty if it names nothing.
struct NamedFunction {
  std::vector<std::uint32_t> entries;  // of the function, and of the compiler's copies of it
  std::string ambiguity;               // if it may mean several things: how to name each function

  [[nodiscard]] bool exists() const { return !entries.empty() || !ambiguity.empty(); }
};

// `name` is a symbol; a C++ name, with or without namespaces and parameters; FILE:NAME; or the
// function's address.
NamedFunction find_function(DebugInfo& debug_info, const std::string& name);

}  // namespace ringvp::platform
