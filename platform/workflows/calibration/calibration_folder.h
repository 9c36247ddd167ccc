#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ringvp::platform {

// Throws InputError, saying what to install, unless Yosys and Icarus Verilog are on the PATH.
void require_gate_level_tools();

// A temporary folder in which those tools run. It goes away with all that is in it.
class CalibrationFolder {
 public:
  // The folder is made inside `parent`, or else in the system's temporary folder.
  explicit CalibrationFolder(const CalibrationFolder* parent = nullptr);
  CalibrationFolder(const CalibrationFolder&) = delete;
  CalibrationFolder& operator=(const CalibrationFolder&) = delete;
  ~CalibrationFolder();

  [[nodiscard]] std::filesystem::path path(std::string_view file) const { return folder_ / file; }
  void write(std::string_view file, std::string_view text) const;
  // Throws InputError, with the end of the tool's output, if it fails.
  void run(const std::vector<std::string>& command) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace ringvp::platform
