#include "platform/base/tool_folder.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>
#include <thread>

#include "platform/base/input_error.h"
#include "platform/base/interruption.h"
#include "platform/base/quoting.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;

// Empty if the tool is not on the PATH.
fs::path find_tool(const std::string& name) {
  const char* folders = std::getenv("PATH");
  std::istringstream list(folders == nullptr ? "" : folders);
  for (std::string folder; std::getline(list, folder, ':');) {
    const fs::path tool = fs::path(folder) / name;
    if (access(tool.c_str(), X_OK) == 0 && !fs::is_directory(tool)) return fs::absolute(tool);
  }
  return {};
}

std::string last_lines(const std::vector<std::string>& lines) {
  constexpr std::size_t kShown = 4;
  std::string text;
  for (std::size_t i = lines.size() - std::min(lines.size(), kShown); i < lines.size(); ++i) {
    text += "\n  " + printable(lines[i]);
  }
  return text;
}

}  // namespace

bool is_on_path(const std::string& tool) { return !find_tool(tool).empty(); }

void require_yosys(std::string_view purpose) {
  if (is_on_path("yosys")) return;
  throw InputError("{} needs Yosys, which is not on the PATH; on Debian: apt install yosys",
                   purpose);
}

ToolFolder::ToolFolder(const fs::path& kept) : folder_(kept), is_kept_(!kept.empty()) {
  if (is_kept_) {
    std::error_code error;
    fs::create_directories(kept, error);
    if (error) throw InputError("cannot make the folder {}: {}", kept.string(), error.message());
    return;
  }
  const char* chosen = std::getenv("TMPDIR");
  const fs::path temporary = chosen == nullptr || *chosen == '\0' ? "/tmp" : chosen;
  const fs::path within = fs::absolute(temporary);
  std::string name = within / "ringvp-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw InputError("cannot make a folder in {}: {}", within.string(), std::strerror(errno));
  }
  folder_ = name;
}

ToolFolder::~ToolFolder() {
  std::error_code ignored;
  if (!is_kept_) fs::remove_all(folder_, ignored);
}

void ToolFolder::write(std::string_view file, std::string_view text) const {
  std::error_code found_out_below;
  fs::create_directories(path(file).parent_path(), found_out_below);
  if (std::ofstream(path(file)) << text << std::flush) return;
  throw InputError("cannot write {}: {}", path(file).string(), std::strerror(errno));
}

void ToolFolder::run(const std::vector<std::string>& command) const {
  if (!succeeds(command)) throw InputError("{} failed:{}", command[0], last_lines(log()));
}

std::vector<std::string> ToolFolder::log() const {
  std::ifstream stream(path("log"));
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

bool ToolFolder::succeeds(const std::vector<std::string>& command) const {
  // The tools' own temporary files stay here too, under names without spaces.
  std::vector<const char*> environment = {"TMPDIR=.", "TMP=."};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view setting = *entry;
    if (!setting.starts_with("TMPDIR=") && !setting.starts_with("TMP="))
      environment.push_back(*entry);
  }
  environment.push_back(nullptr);
  std::vector<const char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].c_str();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder_.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "log", O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);  // so that its children end with it
  pid_t child = 0;
  const int error =
      posix_spawn(&child, find_tool(command[0]).c_str(), &actions, &attributes,
                  const_cast<char**>(words.data()), const_cast<char**>(environment.data()));
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw InputError("cannot run {}: {}", command[0], std::strerror(error));

  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (interrupted()) kill(-child, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  stop_if_interrupted();
  return status == 0;
}

}  // namespace ringvp::platform
