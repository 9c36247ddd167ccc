#include "platform/base/protected_files.h"

#include <elf.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <set>

#include "platform/base/input_error.h"
#include "platform/base/strings.h"
#include "platform/base/toml_file.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;

struct FilesInUse {
  std::set<std::string> inputs;
  std::set<std::string> outputs;
};

FilesInUse& in_use() {
  static FilesInUse files;
  return files;
}

bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code absent;
  return fs::equivalent(first, second, absent);
}

bool is_among(const std::set<std::string>& files, const std::string& path) {
  return std::ranges::any_of(files, [&](const auto& file) { return is_same_file(file, path); });
}

bool is_open_in_the_shell(const std::string& path) {
  std::error_code absent;
  return std::ranges::any_of(
      fs::directory_iterator("/proc/self/fd", absent), [&](const fs::directory_entry& entry) {
        return is_inherited(std::stoi(entry.path().filename())) && is_same_file(entry, path);
      });
}

bool is_elf(const std::string& path) {
  std::array<char, SELFMAG> start{};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  return std::string_view(start.data(), start.size()) == ELFMAG;
}

// The name covers a file with a mistake in it, and the contents cover a file of any name.
bool is_toml(const std::string& path) {
  if (lower_case(fs::canonical(path).extension().string()) == ".toml") return true;
  bool has_keys = false;
  try {
    has_keys = !read_toml(path).empty();
  } catch (const InputError&) {
    has_keys = false;
  }
  in_use().inputs.erase(path);  // Looking at the file has not made it an input.
  return has_keys;
}

[[noreturn]] void refuse(const std::string& path, std::string_view what) {
  throw InputError("{} is {}, and is not overwritten; give the output a name of its own", path,
                   what);
}

constexpr std::string_view kInput = "the same file as an input of this command";

}  // namespace

// The program opens all of its own files with this flag, and no such descriptor survives an exec.
bool is_inherited(int descriptor) { return fcntl(descriptor, F_GETFD) == 0; }

void check_replaceable(const std::string& path, MayReplace allowed) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent)) return;
  if (is_open_in_the_shell(path)) refuse(path, "open in the shell, as a redirection makes it");
  if (is_elf(path)) refuse(path, "an ELF file");
  if (is_among(in_use().inputs, path)) refuse(path, kInput);
  if (allowed != MayReplace::technology && !fs::is_empty(path) && is_toml(path)) {
    refuse(path, "a design, study or technology file");
  }
}

void note_input(const std::string& path) {
  if (is_among(in_use().outputs, path)) refuse(path, kInput);
  in_use().inputs.insert(path);
}

void forget_inputs() { in_use().inputs.clear(); }

void claim_output(const std::string& place, const std::string& path, MayReplace allowed) {
  if (in_use().outputs.contains(place)) {
    throw InputError("two outputs would both be {}: that file is named twice", path);
  }
  check_replaceable(path, allowed);
  in_use().outputs.insert(place);
}

void release_output(const std::string& place) { in_use().outputs.erase(place); }

}  // namespace ringvp::platform
