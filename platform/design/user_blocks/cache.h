#pragma once

#include <filesystem>
#include <string>

namespace ringvp::platform {

// Files in the user's cache that share a name. Processes take turns with an entry, so one builds it
// and the others find it. Where locks do not work, files still appear whole or not at all.
class CacheEntry {
 public:
  // Throws InputError, as does `store`.
  explicit CacheEntry(const std::string& name);
  CacheEntry(const CacheEntry&) = delete;
  CacheEntry& operator=(const CacheEntry&) = delete;
  ~CacheEntry();

  // Whether the file is there, and is as it was stored.
  [[nodiscard]] bool has(const std::string& extension) const;
  [[nodiscard]] std::string path(const std::string& extension) const { return stem_ + extension; }
  void store(const std::string& extension, const std::string& bytes) const;

 private:
  void write(const std::string& path, const std::string& bytes) const;

  std::string stem_;
  int lock_ = -1;
};

}  // namespace ringvp::platform
