#include "platform/simulation/host/sandbox.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "platform/base/input_error.h"

namespace ringvp::platform {
namespace {

int fail_with(int error) {
  errno = error;
  return -1;
}

}  // namespace

Sandbox::Sandbox(const std::string& folder) {
  std::error_code error;
  root_ = std::filesystem::canonical(folder, error);
  if (error || !std::filesystem::is_directory(root_, error)) {
    throw InputError("--dir {}: there is no such folder", folder);
  }
}

std::string Sandbox::resolve(const std::string& path) const {
  namespace fs = std::filesystem;
  std::error_code error;
  // The first pass only tidies what follows a missing folder, which may uncover a link.
  const fs::path tidied = fs::weakly_canonical(fs::path(root_) / path, error);
  std::string place = error ? "" : fs::weakly_canonical(tidied, error).string();
  const bool inside = place == root_ || place.starts_with(root_ == "/" ? root_ : root_ + "/");
  // What is still a link is a dangling one.
  if (!error && inside && !fs::is_symlink(place, error)) return place;
  errno = error.value() == ENAMETOOLONG || error.value() == ELOOP ? error.value() : EACCES;
  return "";
}

// This names a link itself, not what it leads to.
std::string Sandbox::entry(const std::string& path) const {
  const std::filesystem::path whole(path);
  const std::string folder = resolve(whole.parent_path());
  const std::string name = whole.filename();
  if (folder.empty()) return "";
  errno = EACCES;
  return name.empty() || name == "." || name == ".." ? "" : folder + "/" + name;
}

int Sandbox::open(const std::string& path, int flags) const {
  const std::string place = resolve(path);
  if (place.empty()) return -1;
  struct stat status{};
  if (lstat(place.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    return fail_with(S_ISDIR(status.st_mode) ? EISDIR : EACCES);
  }
  return ::open(place.c_str(), flags | O_NOFOLLOW | O_CLOEXEC, 0666);
}

int Sandbox::remove(const std::string& path) const {
  const std::string place = entry(path);
  return place.empty() ? -1 : unlink(place.c_str());
}

int Sandbox::rename(const std::string& from, const std::string& to) const {
  const std::string source = entry(from);
  if (source.empty()) return -1;
  const std::string destination = resolve(to);
  return destination.empty() ? -1 : std::rename(source.c_str(), destination.c_str());
}

}  // namespace ringvp::platform
