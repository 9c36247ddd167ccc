#include "platform/workflows/study/study_folder.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>

#include "platform/base/input_error.h"
#include "platform/base/output_file.h"
#include "platform/base/strings.h"
#include "platform/base/text_file.h"

namespace ringvp::platform {
namespace {

namespace fs = std::filesystem;
constexpr const char* kHidden = ".ringvp-study";
constexpr std::string_view kFormat = "1";

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw InputError("cannot make the folder {}: {}", path.string(), error.message());
}

bool is_there(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(fs::symlink_status(path, unreadable));
}

}  // namespace

StudyFolder::StudyFolder(const std::string& path) : path_(path) {
  make_folder(path_);
  for (const char* name : kResults) {
    if (is_there(path_ / name) && !is_there(path_ / kHidden)) {
      throw InputError("{} is not from a study in this folder: move it, or choose another --out",
                       (path_ / name).string());
    }
    check_replaceable(path_ / name);
  }
  make_folder(path_ / kHidden);
  lock();
  check_format();
  std::error_code kept;  // on a network file system, a cancelled job's log may linger
  fs::remove_all(scratch(), kept);
  make_folder(scratch());
  make_folder(journal_in(path_));
}

StudyFolder::~StudyFolder() { close(lock_); }

fs::path StudyFolder::journal_in(const fs::path& folder) { return folder / kHidden / "journal"; }

fs::path StudyFolder::scratch() const { return path_ / kHidden / "scratch"; }

void StudyFolder::publish() const {
  for (const char* name : kResults) {
    std::error_code error;
    fs::rename(scratch() / name, path_ / name, error);
    if (error) throw InputError("cannot write {}: {}", (path_ / name).string(), error.message());
  }
}

// A record lock works on NFS, ends with its process, and is not inherited by the workers.
void StudyFolder::lock() {
  const fs::path file = path_ / kHidden / "lock";
  lock_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock_ >= 0 && lockf(lock_, F_TLOCK, 0) == 0) return;
  if (lock_ >= 0 && (errno == EACCES || errno == EAGAIN)) {
    throw InputError("another study is running in {}: wait for it, or choose another --out",
                     path_.string());
  }
  throw InputError("cannot lock {}: {}", file.string(), std::strerror(errno));
}

void StudyFolder::check_format() const {
  const fs::path file = path_ / kHidden / "format";
  const std::string text = is_there(file) ? read_text(file, 1) : "";
  if (trimmed(text) == kFormat) return;
  if (!trimmed(text).empty()) {
    throw InputError(
        "{} is a study folder of format {}, and this ringvp reads format {}: choose another --out",
        path_.string(), trimmed(text).substr(0, 20), kFormat);
  }
  std::error_code absent;
  fs::remove(file, absent);  // An empty one has just been read, and so would not be replaced.
  OutputFile format(file);
  format.write(fmt::format("{}\n", kFormat));
  format.commit();
}

}  // namespace ringvp::platform
