#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

namespace ringvp::platform {

// Finished results by key, in a folder. Each process appends to a file of its own, so that many
// can write at once on any file system. A line is "CHECKSUM KEY TEXT"; a damaged one is ignored.
class Journal {
 public:
  explicit Journal(std::filesystem::path folder) : folder_(std::move(folder)) {}
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  // Learns of all that has been written so far, by anyone.
  void refresh();
  [[nodiscard]] bool contains(const std::string& key) const { return places_.contains(key); }
  [[nodiscard]] std::string read(const std::string& key) const;

  // The key has no space, and the text no line end. Throws InputError if the disk refuses.
  void append(const std::string& key, std::string_view text);

 private:
  struct Place {
    const std::string* file;
    std::uint64_t offset;
  };

  std::filesystem::path folder_;
  std::map<std::string, std::uint64_t> scanned_;  // bytes of each file
  std::unordered_map<std::string, Place> places_;
  int own_file_ = -1;
};

}  // namespace ringvp::platform
