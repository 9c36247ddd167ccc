#pragma once

#include <string>
#include <vector>

#include "platform/base/toml_file.h"
#include "platform/design/setting.h"

namespace ringvp::platform {

// This limits a chain of design files, or of technology files.
inline constexpr std::size_t kMostBases = 32;

// A checked setting from a TOML value. The files that it names are relative to the TOML file.
Setting setting_from(const std::string& key, const toml::node& node);

// The names of the TOML files in a folder of the program's data, sorted.
std::vector<std::string> bundled_names(const std::string& folder);

// The file that a bundled name or a path means. Bundled files are in `folder` of the program's
// data; a path is relative to the file `from`, if one is given. Empty if there is neither.
std::string locate(const std::string& name_or_path, const std::string& folder,
                   const std::string& from = "");

// The same for firmware, where a file comes before the built example of that name.
std::string locate_firmware(const std::string& name_or_path, const std::string& from = "");

}  // namespace ringvp::platform
