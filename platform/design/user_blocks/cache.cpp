#include "platform/design/user_blocks/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <random>
#include <sstream>

#include "platform/base/digest.h"
#include "platform/base/input_error.h"
#include "platform/base/interruption.h"

namespace ringvp::platform {
namespace {

std::filesystem::path cache_folder() {
  for (const auto& [variable, within] :
       {std::pair("RINGVP_CACHE", ""), {"XDG_CACHE_HOME", "ringvp"}, {"HOME", ".cache/ringvp"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return std::filesystem::absolute(value) / within;
  }
  throw InputError("cannot find a place for built Verilog: set RINGVP_CACHE to a folder");
}

std::string contents_of(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace

CacheEntry::CacheEntry(const std::string& name) : stem_(cache_folder() / name) {
  std::error_code found_out_when_storing;
  std::filesystem::create_directories(cache_folder(), found_out_when_storing);
  lock_ = open(path(".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  flock(lock_, LOCK_EX);
}

CacheEntry::~CacheEntry() { close(lock_); }

bool CacheEntry::has(const std::string& extension) const {
  stop_if_interrupted();
  return contents_of(path(extension + ".sum")) == digest_of(contents_of(path(extension)));
}

void CacheEntry::store(const std::string& extension, const std::string& bytes) const {
  write(path(extension), bytes);
  write(path(extension + ".sum"), digest_of(bytes));
}

void CacheEntry::write(const std::string& path, const std::string& bytes) const {
  const std::string draft = fmt::format("{}.{:x}", stem_, std::random_device()());
  std::ofstream file(draft, std::ios::binary);
  file << bytes;
  file.close();
  if (file && std::rename(draft.c_str(), path.c_str()) == 0) return;
  const std::string cause = std::strerror(errno);
  std::remove(draft.c_str());
  throw InputError("cannot keep built Verilog in {}: {}; set RINGVP_CACHE to another folder",
                   cache_folder().string(), cause);
}

}  // namespace ringvp::platform
