#include <fmt/core.h>

#include <filesystem>
#include <list>
#include <map>

#include "platform/base/assets.h"
#include "platform/base/input_error.h"
#include "platform/base/output_file.h"
#include "platform/base/quoting.h"
#include "platform/base/text_file.h"
#include "platform/cli/shared_options.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;

bool is_taken(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(fs::symlink_status(path, unreadable));
}

// The result may stand between double quotes in CMake.
std::string cmake_escaped(const std::string& text) {
  std::string escaped;
  for (const char character : text) {
    if (std::string_view("\\\"$;").find(character) != std::string_view::npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

std::map<fs::path, std::string> project_files(const fs::path& folder) {
  constexpr std::string_view kPlaceholder = "@BIN@";
  const fs::path source = asset_path("sdk/template");
  const std::string bin = cmake_escaped(fs::canonical("/proc/self/exe").parent_path());
  std::map<fs::path, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source)) {
    if (entry.is_directory()) continue;
    fs::path name = entry.path().lexically_relative(source);
    if (name == "gitignore") {
      name = ".gitignore";
      if (is_taken(folder / name)) continue;  // The project works without its own.
    }
    std::string text = read_file(entry.path(), 1);
    if (const std::size_t at = text.find(kPlaceholder); at != std::string::npos) {
      text.replace(at, kPlaceholder.size(), bin);
    }
    files[folder / name] = text;
  }
  return files;
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw InputError("cannot make the folder {}: {}", printable(folder.string()), error.message());
  }
}

int make_project(const Arguments& arguments) {
  const fs::path folder = arguments.operands.at(0);
  make_folder(folder);
  const std::map<fs::path, std::string> files = project_files(folder);
  for (const auto& [path, text] : files) {
    if (is_taken(path)) {
      throw InputError("{} exists already, so nothing was written; choose another folder",
                       printable(path.string()));
    }
  }
  std::list<OutputFile> outputs;
  for (const auto& [path, text] : files) {
    make_folder(path.parent_path());
    outputs.emplace_back(path).write(text);
  }
  for (OutputFile& output : outputs) output.flush();
  for (OutputFile& output : outputs) output.commit();
  print(
      fmt::format("Made a firmware project in {}. In that folder:\n\n"
                  "  cmake -B build && cmake --build build\n"
                  "  ringvp run build/firmware.elf\n",
                  printable(folder.string())));
  return 0;
}

}  // namespace

Command new_command() {
  return {
      "new",
      "DIR",
      "Start a firmware project.",
      "Writes a CMake project with a toolchain file, a main.c that uses the accelerators, and a "
      "VS Code debug configuration. It never overwrites a file. Building it needs "
      "riscv64-unknown-elf-gcc and picolibc.",
      {},
      {"ringvp new hello"},
      make_project};
}

}  // namespace ringvp::platform
