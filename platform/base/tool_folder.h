#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ringvp::platform {

bool is_on_path(const std::string& tool);

// Throws InputError, which says what to install, unless Yosys is there for `purpose`.
void require_yosys(std::string_view purpose);

// A folder in which tools run. What the last one printed is in its file `log`.
class ToolFolder {
 public:
  // Makes the folder `kept`, or else a temporary one that goes away with all that is in it.
  explicit ToolFolder(const std::filesystem::path& kept = {});
  ToolFolder(const ToolFolder&) = delete;
  ToolFolder& operator=(const ToolFolder&) = delete;
  ~ToolFolder();

  [[nodiscard]] std::filesystem::path path(std::string_view file) const { return folder_ / file; }
  void write(std::string_view file, std::string_view text) const;
  // Throws InputError, with the end of the tool's output, if it fails.
  void run(const std::vector<std::string>& command) const;
  [[nodiscard]] bool succeeds(const std::vector<std::string>& command) const;

  [[nodiscard]] std::vector<std::string> log() const;

 private:
  std::filesystem::path folder_;
  bool is_kept_;
};

}  // namespace ringvp::platform
