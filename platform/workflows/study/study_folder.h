#pragma once

#include <array>
#include <filesystem>
#include <string>

namespace ringvp::platform {

// The folder of `--out`, locked against other studies for as long as this lives. All that a study
// keeps between runs is in one hidden folder there, whose file `format` gives its version.
class StudyFolder {
 public:
  static constexpr std::array<const char*, 3> kResults = {"results.json", "results.csv",
                                                          "report.html"};

  // Throws InputError if the folder is in use, has another format, or holds a file of a result's
  // name that no study wrote.
  explicit StudyFolder(const std::string& path);
  StudyFolder(const StudyFolder&) = delete;
  StudyFolder& operator=(const StudyFolder&) = delete;
  ~StudyFolder();

  static std::filesystem::path journal_in(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // Files in here, such as drafts of the results, last until the next study.
  [[nodiscard]] std::filesystem::path scratch() const;
  // Moves the results there from `scratch`.
  void publish() const;

 private:
  void lock();
  void check_format() const;

  std::filesystem::path path_;
  int lock_ = -1;
};

}  // namespace ringvp::platform
