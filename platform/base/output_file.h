#pragma once

#include <sys/types.h>

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "platform/base/protected_files.h"

namespace ringvp::platform {

// A file that appears whole or not at all: it is written beside its place, and renamed by
// `commit`. Make it before long work, since an unwritable or protected path throws InputError at
// once. "-" is standard output. It, /dev/stdout and their like, devices and pipes are written
// directly.
class OutputFile {
 public:
  explicit OutputFile(std::string path, MayReplace allowed = MayReplace::nothing_else);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  [[nodiscard]] const std::string& path() const { return path_; }
  // A library that writes by itself is given this path.
  [[nodiscard]] const std::string& draft_path() const { return draft_.empty() ? path_ : draft_; }
  [[nodiscard]] std::FILE* stream() const { return stream_; }
  [[nodiscard]] bool replaces_a_file() const;

  // Gives `commit` another place, on the same disk.
  void divert(std::string path);
  void write(std::string_view bytes);
  // Files that belong together are all flushed first, and then all committed.
  void flush();
  void commit();

 private:
  void open_draft(const std::string& place, MayReplace allowed);
  [[noreturn]] void fail() const;

  std::string path_;
  std::string destination_;  // the path with links resolved
  std::string draft_;
  std::optional<mode_t> mode_;  // of the file that is replaced
  std::FILE* stream_ = nullptr;
};

}  // namespace ringvp::platform
