#include <fmt/core.h>

#include <filesystem>

#include "platform/base/assets.h"
#include "platform/base/new_files.h"
#include "platform/base/quoting.h"
#include "platform/base/text_file.h"
#include "platform/cli/shared_options.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;

// The result may stand between double quotes in CMake.
std::string cmake_escaped(const std::string& text) {
  std::string escaped;
  for (const char character : text) {
    if (std::string_view("\\\"$;").find(character) != std::string_view::npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

Files project_files(const fs::path& folder) {
  const fs::path source = asset_path("sdk/template");
  const std::string bin = cmake_escaped(fs::canonical("/proc/self/exe").parent_path());
  Files files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source)) {
    if (entry.is_directory()) continue;
    fs::path name = entry.path().lexically_relative(source);
    if (name == "gitignore") {
      name = ".gitignore";
      if (is_taken(folder / name)) continue;  // The project works without its own.
    }
    files.emplace_back(name, filled_in(read_file(entry.path(), 1), {{"BIN", bin}}));
  }
  return files;
}

int make_project(const Arguments& arguments) {
  const fs::path folder = arguments.operands.at(0);
  write_new_files(folder, project_files(folder));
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
