#include "platform/base/new_files.h"

#include <list>

#include "platform/base/input_error.h"
#include "platform/base/output_file.h"
#include "platform/base/quoting.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw InputError("cannot make the folder {}: {}", printable(folder.string()), error.message());
  }
}

}  // namespace

bool is_taken(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(fs::symlink_status(path, unreadable));
}

void require_room(const fs::path& folder, const Files& files) {
  for (const auto& [name, text] : files) {
    if (!is_taken(folder / name)) continue;
    throw InputError("{} exists already, so nothing was written; choose another folder",
                     printable((folder / name).string()));
  }
}

void write_new_files(const fs::path& folder, const Files& files) {
  make_folder(folder);
  require_room(folder, files);
  std::list<OutputFile> outputs;
  for (const auto& [name, text] : files) {
    make_folder((folder / name).parent_path());
    outputs.emplace_back(folder / name).write(text);
  }
  for (OutputFile& output : outputs) output.flush();
  for (OutputFile& output : outputs) output.commit();
}

std::string filled_in(const std::string& text, const std::map<std::string, std::string>& values) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t end = text[at] == '@' ? text.find('@', at + 1) : std::string::npos;
    const auto found =
        end == std::string::npos ? values.end() : values.find(text.substr(at + 1, end - at - 1));
    if (found == values.end()) {
      result += text[at];
    } else {
      result += found->second;
      at = end;
    }
  }
  return result;
}

}  // namespace ringvp::platform
