#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ringvp::platform {

struct SourceFile {
  std::filesystem::path path;
  std::string name;  // from the folder that holds all of a block's files
  std::string text;
};

// A block's sources, and then each file that a string in them names, as `include and $readmemh do.
// Tools see only copies of these, so nothing else can change what they make.
struct Sources {
  std::filesystem::path root;
  std::vector<SourceFile> files;
  std::size_t listed = 0;

  // The folders of the listed files, from the root. Included files are looked for in them.
  [[nodiscard]] std::vector<std::string> folders() const;
  [[nodiscard]] std::string digest() const;
};

// Throws InputError.
Sources read_sources(const std::vector<std::string>& paths);

}  // namespace ringvp::platform
