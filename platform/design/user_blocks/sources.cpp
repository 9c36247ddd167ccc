#include "platform/design/user_blocks/sources.h"

#include <algorithm>
#include <set>

#include "platform/base/digest.h"
#include "platform/base/input_error.h"
#include "platform/base/text_file.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestSourceMib = 16, kMostSourceFiles = 1024;

void add_source(Sources& sources, const fs::path& given) {
  const fs::path path = fs::absolute(given).lexically_normal();
  if (std::ranges::count(sources.files, path, &SourceFile::path) != 0) return;
  if (sources.files.size() == kMostSourceFiles)
    throw InputError("a block may have at most {} files", kMostSourceFiles);
  sources.files.push_back({path, "", read_text(path, kLargestSourceMib)});
}

// A quote in a comment must not hide a string, so all that lies between any two counts.
std::set<std::string> strings_in(std::string_view text) {
  std::set<std::string> strings;
  for (std::size_t quote = text.find('"'); quote != std::string_view::npos;) {
    const std::size_t next = text.find('"', quote + 1);
    const std::string_view between = text.substr(quote + 1, next - quote - 1);
    if (between.find('\n') == std::string_view::npos) strings.emplace(between);
    quote = next;
  }
  return strings;
}

}  // namespace

Sources read_sources(const std::vector<std::string>& paths) {
  Sources sources;
  for (const std::string& path : paths) add_source(sources, path);
  sources.listed = sources.files.size();
  std::set<fs::path> folders;
  for (const SourceFile& file : sources.files) folders.insert(file.path.parent_path());
  for (std::size_t i = 0; i < sources.files.size(); ++i) {
    folders.insert(sources.files[i].path.parent_path());
    for (const std::string& name : strings_in(sources.files[i].text)) {
      for (const fs::path& folder : folders) {
        std::error_code no_file;
        if (fs::is_regular_file(folder / name, no_file)) add_source(sources, folder / name);
      }
    }
  }
  sources.root = *folders.begin();
  for (const fs::path& folder : folders) {
    while (*folder.lexically_relative(sources.root).begin() == "..")
      sources.root = sources.root.parent_path();
  }
  for (SourceFile& file : sources.files) {
    file.name = file.path.lexically_relative(sources.root);
    if (file.name.find_first_of("\"$;\\\n") == std::string::npos) continue;
    throw InputError("Verilog's tools cannot take a file's name with \", $, ; or \\ in it: {}",
                     file.name);
  }
  return sources;
}

std::vector<std::string> Sources::folders() const {
  std::set<std::string> names;
  for (std::size_t i = 0; i < listed; ++i) names.insert(fs::path(files[i].name).parent_path());
  return {names.begin(), names.end()};
}

std::string Sources::digest() const {
  std::string all = std::to_string(listed);
  for (const SourceFile& file : files) all += digest_of(file.name) + digest_of(file.text);
  return digest_of(all);
}

}  // namespace ringvp::platform
