#pragma once

#include <string>
#include <string_view>

namespace ringvp::platform {

// Returns 36 characters that tell these bytes from any others, and may be a file's name.
std::string digest_of(std::string_view bytes);

}  // namespace ringvp::platform
