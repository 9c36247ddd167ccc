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

// A project with hardware has further files, which may take the places of the plain project's.
Files project_files(const fs::path& folder, const std::string& hardware) {
  const bool is_plain = hardware.empty();
  const std::map<std::string, std::string> values = {
      {"BIN", cmake_escaped(fs::canonical("/proc/self/exe").parent_path())},
      {"DESIGN", is_plain ? "schoolbook" : "${CMAKE_CURRENT_LIST_DIR}/design.toml"},
      {"BUILD_TYPE", is_plain ? "Debug" : "Release"}};
  std::vector<fs::path> sources = {asset_path("sdk/template")};
  if (!is_plain) sources.emplace_back(asset_path("sdk/hardware/" + hardware));
  std::map<fs::path, std::string> files;
  for (const fs::path& source : sources) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source)) {
      if (entry.is_directory()) continue;
      fs::path name = entry.path().lexically_relative(source);
      if (name == "gitignore") {
        name = ".gitignore";
        if (is_taken(folder / name)) continue;  // The project works without its own.
      }
      const std::string text = read_file(entry.path(), 1);
      files[name] = source == sources[0] ? filled_in(text, values) : text;
    }
  }
  return {files.begin(), files.end()};
}

int make_project(const Arguments& arguments) {
  const fs::path folder = arguments.operands.at(0);
  const std::string hardware = arguments.text("hardware");
  write_new_files(folder, project_files(folder, hardware));
  print(fmt::format(
      "Made a {} project in {}. In that folder:\n\n{}"
      "  cmake -B build && cmake --build build\n"
      "  ringvp run build/firmware.elf{}\n",
      hardware.empty() ? "firmware" : "hardware", printable(folder.string()),
      hardware == "multiplier"
          ? "  ringvp compare design.toml schoolbook\n  ringvp study study.toml --out study\n"
          : "",
      hardware.empty() ? "" : " --design design.toml"));
  return 0;
}

}  // namespace

Command new_command() {
  return {
      "new",
      "DIR",
      "Start a project: firmware, and perhaps hardware of your own.",
      "Writes a CMake project with a toolchain file, a main.c that uses the accelerators, and a "
      "VS Code debug configuration. It never overwrites a file. Building it needs "
      "riscv64-unknown-elf-gcc and picolibc.",
      {{"hardware", "instruction|peripheral|multiplier",
        "Add a block in Verilog, and a design that has it."}},
      {"ringvp new hello", "ringvp new mine --hardware multiplier"},
      make_project};
}

}  // namespace ringvp::platform
