#pragma once

#include <cstddef>
#include <string>

namespace ringvp::platform {

// The whole file. Throws InputError if it cannot be read or is larger than the limit. From
// then on no output replaces it.
std::string read_file(const std::string& path, std::size_t limit_mib);

// Returns UTF-8 with LF line ends and no byte-order mark, however the file was saved.
std::string read_text(const std::string& path, std::size_t limit_mib);

// The same, but the file may also be gzipped. The limit is on the text.
std::string read_gzipped_text(const std::string& path, std::size_t limit_mib);

}  // namespace ringvp::platform
