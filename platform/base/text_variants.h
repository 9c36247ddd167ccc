#pragma once

#include <string>

namespace ringvp::platform {

// The ways of saving a text file that releases have accepted, and so must go on accepting. No more
// are to be added. Both functions throw an InputError that names `path`.

// Takes UTF-8, UTF-16 or else Windows-1252, with any line ends. Gives UTF-8 with LF line ends and
// no byte-order mark.
std::string as_utf8(std::string bytes, const std::string& path);

// Takes no-break spaces, True, FALSE and 0XFF outside strings, which TOML does not.
std::string as_standard_toml(std::string text, const std::string& path);

}  // namespace ringvp::platform
