#pragma once

#include <map>
#include <string>
#include <vector>

#include "platform/base/output_file.h"
#include "platform/simulation/host/sandbox.h"

namespace ringvp::platform {

// The host's files as firmware sees them. Two kinds of name stand for files that are private to the
// run and vanish with it, so that runs may share a folder while firmware sees the same names:
//  - a name from `temporary_name`;
//  - NAME.ringvp-draft, which is an OutputFile for NAME, and is committed by renaming it to NAME.
// Each call returns as the system call does. What OutputFile refuses throws InputError.
class FirmwareFiles {
 public:
  explicit FirmwareFiles(const std::string& folder) : sandbox_(folder) {}
  FirmwareFiles(const FirmwareFiles&) = delete;
  FirmwareFiles& operator=(const FirmwareFiles&) = delete;
  ~FirmwareFiles();

  int open(const std::string& name, int flags);
  int remove(const std::string& name);
  int rename(const std::string& from, const std::string& to);
  std::string temporary_name(unsigned number);
  // For firmware that has stopped early: drops its drafts, and takes any file that an argument
  // names for an input, since it may have been about to open it.
  void cut_short(const std::vector<std::string>& arguments);

  [[nodiscard]] const Sandbox& sandbox() const { return sandbox_; }

 private:
  // The file that a draft's name is for, with links resolved. Empty for any other name.
  [[nodiscard]] std::string drafted(const std::string& name) const;
  [[nodiscard]] std::string on_host(const std::string& name) const;
  void note_if_present(const std::string& path) const;

  Sandbox sandbox_;
  std::map<std::string, OutputFile> drafts_;        // by `drafted`
  std::map<std::string, std::string> temporaries_;  // the host's name for each
};

}  // namespace ringvp::platform
