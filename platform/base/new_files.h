#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace ringvp::platform {

// Each file has a path within some folder, and its text.
using Files = std::vector<std::pair<std::filesystem::path, std::string>>;

// A link that leads nowhere counts too.
bool is_taken(const std::filesystem::path& path);

// Throws InputError if one of the files is in the folder already.
void require_room(const std::filesystem::path& folder, const Files& files);

// Makes the folder, and writes all of the files or none. It replaces nothing, and throws
// InputError.
void write_new_files(const std::filesystem::path& folder, const Files& files);

// Replaces each @NAME@ of a template. Nothing within a value is replaced.
std::string filled_in(const std::string& text, const std::map<std::string, std::string>& values);

}  // namespace ringvp::platform
