#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "platform/results/rows.h"

namespace ringvp::platform {

// Names a point's result by all that it depends on: this very program, the firmware and the files
// among its arguments, the rest of the workload, the resolved design, its technology files, and its
// Verilog with the tools that build that.
class Fingerprint {
 public:
  explicit Fingerprint(const Workload& workload);

  // Empty for an impossible design. Throws InputError for a bad technology file or firmware.
  std::string of(const Point& point);
  // Throws InputError if the firmware or another of those files is no longer the one that was read.
  void check_files() const;

 private:
  std::string watched_digest(const std::string& path);

  Workload workload_;
  std::string shared_;  // by all points
  std::map<std::string, std::string> images_;
  std::map<std::string, std::string> technologies_;
  std::map<std::vector<std::string>, std::string> sources_;
  std::map<std::string, std::filesystem::file_time_type> watched_;
};

}  // namespace ringvp::platform
