#pragma once

#include <string_view>

namespace ringvp::platform {

// Gives the text to the bundled firmware's reader, as a small key or message. It may refuse it.
void read_as_firmware(std::string_view text, bool hexadecimal);

}  // namespace ringvp::platform
