#include "platform/base/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "platform/base/input_error.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;

bool is_descriptor(const fs::path& path) {
  std::error_code absent;
  return equivalent(path.parent_path(), "/proc/self/fd", absent) && is_symlink(path, absent);
}

// Follows links, even to a file that does not exist yet, but not from a descriptor to its file.
fs::path place_of(fs::path path) {
  std::error_code error;
  path = absolute(path, error);
  for (int links = 0; links < 40 && is_symlink(path, error); ++links) {
    if (is_descriptor(path)) return path;
    path = path.parent_path() / read_symlink(path, error);
  }
  const fs::path place = weakly_canonical(path, error);
  return error ? path : place;
}

// Opening the file anew would empty it, or write over what the shell has written.
std::FILE* share_descriptor(int descriptor) {
  if (descriptor == STDOUT_FILENO) return stdout;
  if (is_inherited(descriptor) && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY) {
    return fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "wb");
  }
  errno = EBADF;
  return nullptr;
}

}  // namespace

OutputFile::OutputFile(std::string path, MayReplace allowed) : path_(std::move(path)) {
  if (path_.empty()) throw InputError("an output file needs a name");
  const fs::path place = place_of(path_);
  struct stat existing{};
  if (path_ == "-") {
    stream_ = stdout;
  } else if (is_descriptor(place)) {
    stream_ = share_descriptor(std::stoi(place.filename()));
  } else if (stat(path_.c_str(), &existing) != 0) {
    if (errno == ENOENT) open_draft(place, allowed);
  } else if (!S_ISREG(existing.st_mode)) {
    stream_ = std::fopen(path_.c_str(), "wbe");
  } else if (access(path_.c_str(), W_OK) == 0) {
    open_draft(place, allowed);
    mode_ = existing.st_mode & 0777;
    if (stream_ != nullptr) fchmod(fileno(stream_), *mode_);
  }
  if (stream_ == nullptr) fail();
}

void OutputFile::open_draft(const std::string& place, MayReplace allowed) {
  claim_output(destination_ = place, path_, allowed);
  static unsigned drafts = 0;
  for (errno = EEXIST; stream_ == nullptr && errno == EEXIST;) {
    draft_ = fs::path(place).parent_path() / fmt::format(".ringvp-{}-{}.part", getpid(), drafts++);
    stream_ = std::fopen(draft_.c_str(), "w+bxe");
  }
  if (stream_ == nullptr) release_output(destination_);
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
  if (draft_.empty()) return;
  unlink(draft_.c_str());
  release_output(destination_);
}

bool OutputFile::replaces_a_file() const { return access(destination_.c_str(), F_OK) == 0; }

void OutputFile::divert(std::string path) {
  if (draft_.empty()) return;
  claim_output(place_of(path), path, MayReplace::nothing_else);
  release_output(std::exchange(destination_, place_of(path)));
  path_ = std::move(path);
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
}

void OutputFile::flush() {
  if (std::fflush(stream_) != 0 || std::ferror(stream_) != 0) fail();
}

void OutputFile::commit() {
  flush();
  if (stream_ == stdout) return;
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
  if (mode_) chmod(draft_.c_str(), *mode_);  // A library may have made the draft anew.
  if (!draft_.empty() && std::rename(draft_.c_str(), destination_.c_str()) != 0) fail();
  draft_.clear();
  release_output(destination_);
}

void OutputFile::fail() const {
  throw InputError("cannot write {}: {}", path_ == "-" ? "standard output" : path_,
                   std::strerror(errno));
}

}  // namespace ringvp::platform
