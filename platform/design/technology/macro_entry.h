#pragma once

#include "platform/base/toml_file.h"
#include "platform/design/technology/technology.h"

namespace ringvp::platform {

// Reads one [[macro]] of a technology file. Throws InputError.
Macro read_macro_entry(const toml::table& table);

}  // namespace ringvp::platform
