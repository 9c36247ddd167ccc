#pragma once

#include <string>

namespace ringvp::platform {

// The files under one folder, links resolved. Each call returns as the system call does, and
// fails with EACCES for a path that leads out.
class Sandbox {
 public:
  // Throws InputError if it is no folder.
  explicit Sandbox(const std::string& folder);

  // Regular files only: a pipe or a device could block the simulator.
  [[nodiscard]] int open(const std::string& path, int flags) const;
  [[nodiscard]] int remove(const std::string& path) const;
  [[nodiscard]] int rename(const std::string& from, const std::string& to) const;

  // Empty if it leads out or cannot be followed, and then `errno` says which.
  [[nodiscard]] std::string resolve(const std::string& path) const;
  [[nodiscard]] const std::string& folder() const { return root_; }

 private:
  [[nodiscard]] std::string entry(const std::string& path) const;

  std::string root_;
};

}  // namespace ringvp::platform
