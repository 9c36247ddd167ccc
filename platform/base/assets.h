#pragma once

#include <string>
#include <string_view>

namespace ringvp::platform {

// The path of a file or folder that ships with the program, such as "firmware/ringvp.elf".
std::string asset_path(std::string_view relative);

}  // namespace ringvp::platform
